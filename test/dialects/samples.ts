// What the suite for every dialect needs to know of each. A new dialect adds a row.
import type { Dialect } from '../../src-main/dialects/dialect.ts';
import { anthropicSample } from './anthropic/sample.ts';
import { chatSample } from './chat/sample.ts';
import { codeAssistSample, geminiSample } from './gemini/sample.ts';
import { responsesSample } from './responses/sample.ts';

/** One thing that a reply says, in no dialect. */
export type Part =
  | { kind: 'assistant_message' | 'thinking'; fragments: string[] }
  | { kind: 'tool_call'; name: string; input: Record<string, unknown> }
  | { kind: 'other' };

export interface SampleEvent {
  wire: string;
  /** Absent for events that open or close the reply. */
  part?: Part;
}

export interface DialectSample {
  name: string;
  dialect: Dialect;
  path: string;
  /** The format's keys and type names, from which nonsense that looks right is made. */
  keys: string[];
  words: string[];
  /** Makes any parts into ones that this format can tell apart. */
  arrange?: (parts: Part[]) => Part[];
  /** The end of a stream, without which it is whole all the same. */
  trailer?: string;
  /** A conversation: the prompt, a reply of these parts, and a result for each of its calls. */
  request: (prompt: string, parts: Part[], result: string) => unknown;
  whole: (parts: Part[]) => unknown;
  stream: (parts: Part[]) => SampleEvent[];
  /** Any JSON as one event. */
  event: (data: unknown) => string;
}

export const SAMPLES: DialectSample[] = [anthropicSample, responsesSample, chatSample, geminiSample, codeAssistSample];
