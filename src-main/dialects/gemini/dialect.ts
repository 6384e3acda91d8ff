import type { Dialect, Streaming } from '../dialect.ts';
import { readRequest } from './request.ts';
import { CandidateFold } from './stream.ts';

const METHOD = /:(generateContent|streamGenerateContent|countTokens)\/?$/;

const errorBody = (code: number, status: string, message: string): string =>
  JSON.stringify({ error: { code, status, message } });
const refusal = (message: string): string => errorBody(400, 'INVALID_ARGUMENT', message);

/** For clients that take no error inside a stream. They would repeat a reply that only ended. */
const lastWords = (message: string): object => ({
  candidates: [{ index: 0, content: { role: 'model', parts: [{ text: `\n\n${message}` }] }, finishReason: 'SAFETY' }],
});
const event = (data: object): string => `data: ${JSON.stringify(data)}\r\n\r\n`;

function dialect(matches: Dialect['matches'], ending: Streaming['ending']): Dialect {
  return {
    matches,
    readRequest,
    readWhole: CandidateFold.readWhole,
    // Gemini has no event that means nothing, and a comment breaks Gemini CLI's parser.
    streaming: { fold: () => new CandidateFold(), keepAlive: '\n', ending },
    refusal,
    failure: (message) => errorBody(502, 'UNAVAILABLE', message),
  };
}

/** Gemini's API and Vertex AI. Gemini CLI stops on a bare error, but only if that is all it gets in one read. */
export const gemini = dialect(
  (path) => METHOD.test(path),
  (_sent, message) => ['', refusal(message), `\r\n\r\n${event(lastWords(message))}`],
);

/** What Gemini CLI speaks under a Google login. That parser skips a bare error. */
export const codeAssist = dialect(
  (path) => METHOD.test(path) && /\/v\d+internal:\w+\/?$/.test(path),
  (_sent, message) => [event({ response: lastWords(message) })],
);
