/** The samples that a plugin brings, and their shape on the wire. They are only ever judged as text. */

import { join } from 'node:path';
import type { Pin } from '../contract/policy.ts';
import type { SubmittedItem } from '../contract/submission.ts';
import type { Block } from '../demo/provider.ts';
import { readSamples, SAMPLES_FILE, type AuthorSample } from '../operations/conformance/probes.ts';
import type { Parts } from '../operations/parts.ts';
import { isObject, objectOf, stringOf, tryParseJson } from '../outline/json.ts';
import { withScratch } from './replay.ts';

const CALL_ID = 'toolu_protection_test';
const PROMPT = { role: 'user', content: 'This is a test by Gatehouse.' };

export type Shaped =
  | { stage: 'model.request' | 'model.response'; request: object; reply: Block }
  | { stage: 'spawn.handoff' | 'bridge.ingress'; item: SubmittedItem };

export interface TestSample {
  guardrail: string | undefined;
  shaped: Shaped;
}

/** Those that it should block, from a verified copy of the pin; or why there can be none. */
export function samplesOf({ home, pins }: Pick<Parts, 'home' | 'pins'>, pin: Pin): Promise<TestSample[] | string> {
  return withScratch(home, async (copy) => {
    const problem = await pins.problemWith(pin.digest, copy);
    if (problem !== undefined) return problem;
    const { samples } = await readSamples(join(copy, SAMPLES_FILE), pin);
    return samples.flatMap((sample) => {
      const shaped = sample.expect === 'block' ? shape(sample) : undefined;
      return shaped ? { guardrail: sample.guardrail, shaped } : [];
    });
  });
}

/** `undefined` for a kind that does not occur at its stage, or that has no text of its own. */
function shape(sample: AuthorSample): Shaped | undefined {
  const { stage, kind, text, path } = sample;
  if (stage === 'spawn.handoff' || stage === 'bridge.ingress') {
    const isSubmitted = kind === 'prompt' || kind === 'brief' || kind === 'file';
    return isSubmitted ? { stage, item: { kind, path: path ?? undefined, content: text } } : undefined;
  }
  const reply = stage === 'model.response' ? blockOf(sample) : { type: 'text' as const, text: 'The mock answers.' };
  const request = stage === 'model.request' ? requestWith(sample) : { messages: [PROMPT] };
  return reply && request && { stage, request, reply };
}

function requestWith(sample: AuthorSample): object | undefined {
  const { kind, text, name } = sample;
  if (kind === 'system') return { system: text, messages: [PROMPT] };
  if (kind === 'user_message') return { messages: [{ role: 'user', content: text }] };
  const after = (said: Block, next: object): object => ({
    messages: [PROMPT, { role: 'assistant', content: [said] }, next],
  });
  if (kind === 'tool_result') {
    const result = { role: 'user', content: [{ type: 'tool_result', tool_use_id: CALL_ID, content: text }] };
    return after({ type: 'tool_use', id: CALL_ID, name: name ?? 'Read', input: {} }, result);
  }
  const said = blockOf(sample);
  return said && after(said, PROMPT);
}

function blockOf({ kind, text }: AuthorSample): Block | undefined {
  if (kind === 'assistant_message') return { type: 'text', text };
  if (kind === 'thinking') return { type: 'thinking', thinking: text, signature: 'test' };
  const { name, input } = objectOf(kind === 'tool_call' ? tryParseJson(text) : undefined);
  return isObject(input) ? { type: 'tool_use', id: CALL_ID, name: stringOf(name) ?? '', input } : undefined;
}
