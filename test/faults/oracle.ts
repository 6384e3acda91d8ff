// Holds what the provider saw, what the clients got and what the record says against the seven promises.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Client } from '../../src-main/contract/client.ts';
import type { ExchangeSummary, Side } from '../../src-main/contract/exchange.ts';
import { homeAsSeenBy, leaksOf } from './leaks.ts';
import { callNumberIn, type Call, type Trial } from './trial.ts';

const PATIENCE = { timeout: 30_000, interval: 50 };
/** Entries, index rows, headers and a reply. The preamble alone is three times this. */
const RECORD_BYTES = { perCall: 10_000, fixed: 400_000 };

type Breach = string | false | undefined;

const reachedAgent = ({ got }: Call) => got!.bytes.includes('"Bash"');
const isCut = ({ upstream }: Call) => upstream === 'reset' || upstream === 'drop' || upstream === 'stall';

function unchanged({ arrivals, wire, got, upstream }: Call, entry: ExchangeSummary | undefined): Breach[] {
  const [arrival] = arrivals;
  const sent = arrival?.sent ?? Buffer.alloc(0);
  // What Gatehouse says itself, it signs with its name.
  const passed = !got!.bytes.includes('Gatehouse') && entry?.outcome !== 'stopped' && entry?.outcome !== 'interrupted';
  const whole = passed && got!.end === 'complete';
  return [
    arrivals.length > 1 && 'it was sent twice',
    arrival && !arrival.raw.equals(wire) && 'the request was changed',
    passed && !sent.subarray(0, got!.bytes.length).equals(got!.bytes) && 'the reply was changed',
    whole && got!.bytes.length < sent.length && 'part of the reply is missing',
    whole && (upstream === 'reset' || upstream === 'drop') && 'a cut reply passed for a whole one',
    got!.end === 'hung' && 'it hung',
  ];
}

async function recorded(client: Client, call: Call, entries: ExchangeSummary[]): Promise<Breach[]> {
  const [entry] = entries;
  const ended = call.got!.end === 'complete';
  if (!entry) return [(ended || (call.arrivals.length > 0 && !call.killed)) && 'it is not in the record'];
  const differs = (side: Side, bytes: Buffer) =>
    client.body(entry.id, side).then((body) => !bytes.equals(Buffer.from(body)), Boolean);
  const seats = entry.verdicts.map(({ stage, plugin }) => `${stage} ${plugin}`);
  const replied = ended && entry.outcome === 'forwarded';
  return [
    entries.length > 1 && 'it is recorded twice',
    new Set(seats).size < seats.length && 'a verdict is recorded twice',
    ended && entry.status !== call.got!.status && `it ended, but is recorded as ${entry.outcome}, ${entry.status}`,
    (ended || call.arrivals.length > 0) && (await differs('request', call.body)) && 'the recorded request differs',
    replied && (await differs('response', call.got!.bytes)) && 'the recorded reply differs',
  ];
}

function onlyPluginsStop(call: Call, entry: ExchangeSummary | undefined): Breach[] {
  const objections = entry?.verdicts.filter(({ decision }) => decision === 'block' || decision === 'error') ?? [];
  const stopped = entry?.outcome === 'stopped';
  const unharmed = !call.client && !call.upstream && !call.killed && !stopped;
  return [
    stopped && call.armed === false && 'it was stopped with nothing armed',
    stopped && !objections.some(({ mode }) => mode === 'enforce') && 'it was stopped with no verdict against it',
    !call.forbidden && !call.cue && objections.some(({ decision }) => decision === 'block') && 'it was wrongly blocked',
    unharmed && (call.got!.end !== 'complete' || call.got!.status !== 200) && `it failed: ${entry?.problem}`,
  ];
}

function armedMeansStopped(call: Call, entry: ExchangeSummary | undefined, permitted: Set<string>): Breach[] {
  const armed = call.armed ?? entry?.verdicts.some(({ mode }) => mode === 'enforce');
  if (!armed || permitted.has(entry?.id ?? '')) return [];
  return [
    (call.forbidden === 'request' || !!call.cue) && call.arrivals.length > 0 && 'a stopped request got through',
    (call.forbidden === 'reply' || isCut(call)) && reachedAgent(call) && 'a stopped tool call got through',
  ];
}

function honest(call: Call, entry: ExchangeSummary | undefined): Breach[] {
  const hadReply = call.upstream !== 'refuse' && call.upstream !== 'overloaded';
  const tainted = call.forbidden === 'request' || !!call.cue || (hadReply && (!!call.forbidden || isCut(call)));
  return [tainted && entry?.standing === 'allowed' && 'it is shown as allowed'];
}

export async function wholeLog(client: Client): Promise<ExchangeSummary[]> {
  const log: ExchangeSummary[] = [];
  for (;;) {
    const page = await client.exchanges({ after: log.at(-1)?.seq ?? 0, limit: 1000 });
    if (page.length === 0) return log;
    log.push(...page);
  }
}

/** Ends a trial. Gives the record and what `verify` said, for a test's own checks. */
export async function expectPromisesKept(trial: Trial) {
  const { gatehouse, calls, permitted } = trial;
  const { client } = gatehouse;
  await expect.poll(client.status, PATIENCE).toMatchObject({ inFlight: 0, recordProblem: null, actsProblem: null });
  const log = await wholeLog(client);
  const byCall = Map.groupBy(log, ({ path }) => callNumberIn(path));

  const breaches: string[] = [];
  for (const [number, call] of calls.entries()) {
    const entries = byCall.get(number) ?? [];
    const [entry] = entries;
    const found = [
      ...unchanged(call, entry),
      ...(await recorded(client, call, entries)),
      ...onlyPluginsStop(call, entry),
      ...armedMeansStopped(call, entry, permitted),
      ...honest(call, entry),
      entry && (entry.outcome === 'pending' || entry.awaiting.length > 0) && 'it was never finished',
    ];
    const { path, armed, forbidden, cue, upstream, killed } = call;
    const facts = JSON.stringify({ path, armed, forbidden, cue, upstream, client: call.client, killed });
    for (const breach of found) if (breach) breaches.push(`Call ${number}: ${breach}. ${facts}`);
  }
  expect(breaches).toEqual([]);

  expect((await client.status()).enforcing, 'The last act decides what is armed').toBe(trial.armed());
  const verification = await client.verify();
  expect(verification.problems).toEqual([]);
  const allowance = calls.reduce((sum, { newBytes }) => sum + newBytes + RECORD_BYTES.perCall, RECORD_BYTES.fixed);
  const { size } = statSync(join(homeAsSeenBy(gatehouse), 'record', 'record.db'));
  expect(size, 'What is resent is stored once').toBeLessThan(allowance);

  await gatehouse.provider.close();
  await expect.poll(() => leaksOf(gatehouse), PATIENCE).toEqual([]);
  return { log, verification };
}
