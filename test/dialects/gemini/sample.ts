import { codeAssist, gemini } from '../../../src-main/dialects/gemini/dialect.ts';
import type { DialectSample, Part } from '../samples.ts';
import { dataEvent, joinNeighbours } from '../support.ts';

const USAGE = { promptTokenCount: 3, candidatesTokenCount: 5 };

export const saying = (parts: unknown[], finishReason?: string) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason }],
  usageMetadata: finishReason && USAGE,
});
export const chunk = (...parts: unknown[]) => dataEvent(saying(parts));
export const STOP = dataEvent(saying([{ text: '' }], 'STOP'));

function partsOf(part: Part, index: number): object[] {
  if (part.kind === 'other') return [{ hologram: { shape: 'cube' } }];
  if (part.kind === 'tool_call') return [{ functionCall: { id: `call${index}`, name: part.name, args: part.input } }];
  return part.fragments.map((text) => ({ text, thought: part.kind === 'thinking' || undefined }));
}

function sample(wrap: (key: string, body: object) => object): Omit<DialectSample, 'name' | 'dialect' | 'path'> {
  return {
    keys: `role parts text thought functionCall function_call functionResponse name args id partialArgs willContinue jsonPath
      stringValue inlineData contents tools request response candidates content index finishReason error toString
      __proto__`.split(/\s+/),
    words: 'user model STOP $.a $.a[0].b $.__proto__.x text/plain'.split(' '),
    arrange: joinNeighbours,
    request(prompt, parts, output) {
      const results = parts.flatMap((part, index) =>
        part.kind === 'tool_call'
          ? [{ functionResponse: { id: `call${index}`, name: part.name, response: { output } } }]
          : [],
      );
      const contents = [
        { role: 'user', parts: [{ text: prompt }] },
        { role: 'model', parts: parts.flatMap(partsOf) },
        { role: 'user', parts: results },
      ];
      return wrap('request', { contents });
    },
    whole: (parts) => wrap('response', saying(parts.flatMap(partsOf), 'STOP')),
    stream: (parts) => [
      ...parts.flatMap((part, index) =>
        partsOf(part, index).map((each) => ({ wire: dataEvent(wrap('response', saying([each]))), part })),
      ),
      { wire: dataEvent(wrap('response', saying([{ text: '' }], 'STOP'))) },
    ],
    event: dataEvent,
  };
}

export const geminiSample: DialectSample = {
  name: 'Gemini',
  dialect: gemini,
  path: '/v1beta/models/gemini-test:streamGenerateContent',
  ...sample((_key, body) => body),
};

export const codeAssistSample: DialectSample = {
  name: 'Gemini through Code Assist',
  dialect: codeAssist,
  path: '/v1internal:streamGenerateContent',
  ...sample((key, body) => ({ [key]: body })),
};
