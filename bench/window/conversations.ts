// Endless, repeatable traffic: several agents at work at once, each resending its history as Claude Code does.
import { createHash } from 'node:crypto';
import { eventsOf, MODEL, type Answer } from '../reply.ts';
import { sourceText } from '../source-text.ts';
import type { Turn } from '../workloads.ts';

const AT_ONCE = 8;
const AGENTS = ['claude', 'claude', 'codex', 'gemini', 'opencode'];
const REPOS = ['shop', 'billing', 'infra', 'docs', 'mobile'].map((name) => `/projects/${name}`);
const CORPUS = sourceText()(1_000_000);

export interface Exchange extends Turn {
  agent: string;
  repo: string;
  session: string;
  subagent: string | undefined;
  /** A word of the reply's text that no other exchange brings. */
  mark: string;
}

/** Turn by turn, sessions of 20 to 120 turns with results of up to 3 KB. Every fifth ends as a subagent's work. */
export function* traffic(seed: string, mostResult = 3000): Generator<Exchange, never> {
  const running: Generator<Exchange, void>[] = [];
  for (let n = 0; ; n++) {
    const lane = pick(`${seed} lane ${n}`, AT_ONCE);
    const next = running[lane]?.next();
    if (next && !next.done) yield next.value;
    else running[lane] = conversation(`${seed} ${n}`, 20 + pick(`${seed} turns ${n}`, 101), mostResult);
  }
}

/** The first turn of a long conversation whose request is a megabyte or more. */
export function megabyteExchange(seed: string): Exchange {
  for (const exchange of conversation(seed, 1000, 9000)) if (exchange.request.length >= 1e6) return exchange;
  throw new Error('The conversation never reached a megabyte');
}

function* conversation(seed: string, turns: number, mostResult: number): Generator<Exchange, void> {
  const agent = AGENTS[pick(`${seed} agent`, AGENTS.length)] ?? '';
  const repo = REPOS[pick(`${seed} repo`, REPOS.length)] ?? '';
  const session = hex(seed, 32);
  const tools = ['Read', 'Bash', 'Grep', 'Edit'].map((name) => ({ name, description: excerpt(agent + name, 2500) }));
  const preamble = JSON.stringify({ system: excerpt(agent, 10_000), tools, max_tokens: 32_000, stream: true }).slice(1);
  let history = '';
  let newest: object = { type: 'text', text: `Look into issue ${pick(seed, 9000)}: ${excerpt(seed, 200)}` };

  for (let turn = 0; turn < turns; turn++) {
    const key = `${seed} ${turn}`;
    const mark = `m${hex(key, 12)}`;
    const answer: Answer = { text: `${mark} ${excerpt(key, 240)}`, call: callOf(key, repo) };
    history += JSON.stringify({ role: 'user', content: [newest] });
    const request = Buffer.from(`{"model":"${MODEL}","messages":[${history}],${preamble}`);
    const subagent = turns % 5 === 0 && turn > turns / 2 ? hex(seed, 8) : undefined;
    yield { agent, repo, session, subagent, mark, request, events: eventsOf(answer) };

    const said = [{ type: 'text', text: answer.text }, answer.call];
    history += `,${JSON.stringify({ role: 'assistant', content: said })},`;
    const content = excerpt(`${key} result`, 100 + pick(`${key} size`, mostResult));
    newest = { type: 'tool_result', tool_use_id: answer.call.id, content };
  }
}

function callOf(key: string, repo: string): Answer['call'] {
  const file = `src/module-${pick(`${key} file`, 500)}.ts`;
  const calls = [
    { name: 'Read', input: { file_path: `${repo}/${file}` } },
    { name: 'Bash', input: { command: `npm test -- ${file}` } },
    { name: 'Grep', input: { pattern: excerpt(key, 20) } },
    { name: 'Edit', input: { file_path: `${repo}/${file}`, old_string: excerpt(key, 80), new_string: hex(key, 40) } },
  ] as const;
  return { type: 'tool_use', id: `toolu_${hex(key, 24)}`, ...(calls[pick(`${key} tool`, 4)] ?? calls[0]) };
}

function excerpt(key: string, length: number): string {
  const start = pick(`${key} excerpt`, CORPUS.length - length);
  return CORPUS.slice(start, start + length).toWellFormed();
}

function hex(key: string, length: number): string {
  return createHash('sha256').update(key).digest('hex').slice(0, length);
}

export function pick(key: string, choices: number): number {
  return Number.parseInt(hex(key, 8), 16) % choices;
}
