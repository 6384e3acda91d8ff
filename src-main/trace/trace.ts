import { availableParallelism } from 'node:os';
import { mayHaveLeft, type TraceProgress, type TraceReport } from '../contract/trace.ts';
import { withRoomyHeaps } from '../home/heap.ts';
import type { Thread } from '../record/thread.ts';
import { answerOf, joined, noFindings } from './findings.ts';
import type { Tracer } from './tracer.ts';

/** Fewer are searched sooner than a thread starts. */
const EXCHANGES_PER_THREAD = 2000;
const MOST_THREADS = 6;
/** A shorter line, such as a closing brace, is found everywhere and tells nothing. */
const SHORTEST_LINE = 8;

export interface TraceOptions {
  /** The caller ends the threads. */
  startThread(onSearched: (exchanges: number) => void): Thread<Tracer, number>;
  onProgress(progress: TraceProgress): void;
  threadsFor?: (exchanges: number) => number;
}

/** Shares the record out among threads, a stretch of time to each, and joins what they find. */
export function trace(text: string, options: TraceOptions): Promise<TraceReport> {
  return withRoomyHeaps(() => traceInThreads(text, options));
}

async function traceInThreads(text: string, options: TraceOptions): Promise<TraceReport> {
  let progress: TraceProgress = { through: 'requests', done: 0, total: 0 };
  const start = (): Thread<Tracer, number> =>
    options.startThread((more) => options.onProgress((progress = { ...progress, done: progress.done + more })));
  const first = start();
  const { seqs, since } = await first.call('exchanges', []);
  const count = (options.threadsFor ?? threadsFor)(seqs.length);
  const each = Math.ceil(seqs.length / count);
  const shares = Array.from({ length: count }, (_, at) => ({
    thread: at === 0 ? first : start(),
    own: seqs.slice(at * each, (at + 1) * each),
  }));
  const begin = (through: TraceProgress['through']): void =>
    options.onProgress((progress = { through, done: 0, total: Math.max(1, seqs.length) }));

  // Agents number, indent and cut the lines of what they read, so a file seldom leaves just as it is.
  const longest = longestLine(text);
  const texts = longest ? [text, longest.text] : [text];
  begin('requests');
  const found = await Promise.all(shares.map(({ thread, own }) => thread.call('searchRequests', [texts, own])));
  const [whole = noFindings(), part = noFindings()] = texts.map((_, at) => joined(found.flatMap((by) => by[at] ?? [])));
  const [ofWhole, ofPart] = [answerOf(whole), answerOf(part)];
  const line = (ofWhole ? !mayHaveLeft(ofWhole) && mayHaveLeft(ofPart) : ofPart) ? longest : undefined;
  const traced = line?.text ?? text;
  let findings = line ? part : whole;

  const replies = !mayHaveLeft(answerOf(findings));
  if (replies) {
    begin('replies');
    const inReplies = await Promise.all(shares.map(({ thread, own }) => thread.call('searchReplies', [traced, own])));
    findings = joined([findings, ...inReplies]);
  }
  const { trails, blindSpots } = await first.call('describe', [traced, findings]);
  if (replies && text.includes('\n'))
    blindSpots.push({ kind: 'lines', what: 'The shorter lines of the text, each by itself. Trace those that matter' });
  return {
    answer: answerOf(findings) ?? 'not_found',
    line: line?.number ?? null,
    trails,
    timesSent: [...findings.tallies.values()].reduce(
      (sum, tally) => sum + (tally.fate === 'sent' ? tally.count : 0),
      0,
    ),
    searched: { exchanges: seqs.length, since, replies },
    blindSpots,
  };
}

function threadsFor(exchanges: number): number {
  return Math.max(1, Math.min(Math.floor(exchanges / EXCHANGES_PER_THREAD), availableParallelism(), MOST_THREADS));
}

function longestLine(text: string): { number: number; text: string } | undefined {
  const lines = text.split('\n').map((line, index) => ({ number: index + 1, text: line.trim() }));
  const longest = lines.reduce((best, line) => (line.text.length > best.text.length ? line : best));
  return lines.length > 1 && longest.text.length >= SHORTEST_LINE ? longest : undefined;
}
