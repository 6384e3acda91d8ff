import { list, split, staged } from './frames.ts';
import { USAGE, type Json, type Protocol } from './types.ts';

/** Code Assist nests the usual body under `request`, and each reply under `response`. */
const unwrapped = (body: Json): Json => body.request ?? body;

export const gemini: Protocol = {
  name: 'gemini',
  route: /:(streamGenerateContent|generateContent)$/,
  tools: (body) =>
    list(unwrapped(body).tools).flatMap((tool) => list(tool?.functionDeclarations).map((each) => each?.name)),
  hasToolResult: (body) => list(list(unwrapped(body).contents).at(-1)?.parts).some((part) => part?.functionResponse),
  encode: (data) => `data: ${JSON.stringify(data)}\r\n\r\n`,
  build(id, { body, path }, { thinking, text, tool, deltas }) {
    const chunk = (parts: object[], finishReason?: string) => {
      const response = {
        candidates: [{ content: { role: 'model', parts }, finishReason, index: 0 }],
        usageMetadata: {
          promptTokenCount: USAGE.input,
          candidatesTokenCount: finishReason && USAGE.output,
          totalTokenCount: USAGE.input + (finishReason ? USAGE.output : 0),
        },
        modelVersion: /models\/([^:]+):/.exec(path)?.[1] ?? body.model,
        responseId: id,
      };
      return body.request ? { response, traceId: id } : response;
    };
    const calls = tool ? [{ functionCall: { name: tool.name, args: tool.args } }] : [];
    const frames = [
      ...staged('thinking', ...(thinking ? split(thinking) : []).map((part) => chunk([{ text: part, thought: true }]))),
      ...staged('text', ...(text ? split(text, deltas) : []).map((part) => chunk([{ text: part }]))),
      ...staged('tool', ...calls.map((call) => chunk([call]))),
      ...staged('end', chunk([{ text: '' }], 'STOP')),
    ];
    const parts = [...(thinking ? [{ text: thinking, thought: true }] : []), ...(text ? [{ text }] : []), ...calls];
    // Without `alt=sse`, a stream is one JSON list of its chunks.
    const whole = path.endsWith(':streamGenerateContent') ? frames.map(({ data }) => data) : chunk(parts, 'STOP');
    return { whole, frames };
  },
};
