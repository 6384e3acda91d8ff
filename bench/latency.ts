// What each contestant adds to one agent's turns, and what it stores of them.
import { direct, withContestants, type Entrant } from './contestant.ts';
import { measure, type Times } from './measure.ts';
import { MITMPROXY } from './peers.ts';
import { megabytes, percentile, type Report } from './report.ts';
import { startThinkingUpstream } from './upstream.ts';
import type { Workload } from './workloads.ts';

export async function latency(name: string, workload: Workload, entrants: Entrant[]): Promise<Report> {
  const turns = workload.turns();
  const bytesSent = turns.reduce((sum, { request }) => sum + request.length, 0);
  const upstream = await startThinkingUpstream();
  return withContestants([direct, ...entrants], upstream, async ([baseline, ...contestants]) => {
    const [directTimes = [], ...times] = await measure(
      [baseline, ...contestants].filter((each) => each !== undefined),
      workload,
      turns,
      upstream,
    );
    const added = (lane: number, part: keyof Times, percent = 50): number =>
      percentile(times[lane]?.map((each, turn) => each[part] - (directTimes[turn]?.[part] ?? NaN)) ?? [], percent);
    const peer = contestants.findIndex((each) => each.name === MITMPROXY);

    const rows: Report['rows'] = {};
    for (const [lane, contestant] of contestants.entries()) {
      const running = contestant.bytesOnDisk?.();
      await contestant.finish(turns.length, turns);
      const stopped = contestant.bytesOnDisk?.();
      rows[contestant.name] = workload.paced
        ? {
            'Added to the first token, ms': added(lane, 'firstToken'),
            'To an event, ms': added(lane, 'event'),
            'From the request to the first token, ms': added(lane, 'toFirstToken'),
          }
        : {
            'Added median, ms': added(lane, 'turn'),
            'p95, ms': added(lane, 'turn', 95),
            "Share of mitmproxy's": added(lane, 'turn') / added(peer, 'turn'),
            'On disk running, MB': megabytes(running),
            'Stopped, MB': megabytes(stopped),
            'Sent / stopped': bytesSent / (stopped ?? NaN),
          };
    }
    return { title: `${name}: ${turns.length} turns, ${megabytes(bytesSent).toFixed(1)} MB of requests`, rows };
  });
}
