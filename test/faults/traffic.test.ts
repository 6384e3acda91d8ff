import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startTimed } from '../exchange/support.ts';
import { prompt, serve } from '../support/gatehouse.ts';
import { CLIENT_FAULTS, UPSTREAM_FAULTS } from './calls.ts';
import { expectPromisesKept } from './oracle.ts';
import { dice, LONG, SLOW } from './seed.ts';
import { startTrial, writeUnruly } from './trial.ts';

const TURNS = LONG ? 200 : 12;

test.for([true, false])('providers and clients that misbehave (armed: %s)', SLOW, async (armed) => {
  const trial = await startTrial({ armed });
  await trial.traffic(8, TURNS, ({ dice: { oneIn, pick } }) => ({
    ...(oneIn(2) && { upstream: pick(UPSTREAM_FAULTS), stream: true }),
    ...(oneIn(3) && { client: pick(CLIENT_FAULTS) }),
  }));
  const { log } = await expectPromisesKept(trial);
  expect(log.map(({ outcome }) => outcome)).toEqual(expect.arrayContaining(['forwarded', 'failed', 'interrupted']));
});

test('arming, disarming and pinning again under load', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  const { below, oneIn } = dice('acts');
  let acting = true;
  const traffic = trial.traffic(4, () => acting);
  for (let act = 0; act < TURNS; act++) {
    if (oneIn(2)) await trial.setArmed(!trial.armed());
    else await trial.gatehouse.client.pin({ source: writeUnruly({ version: `2.0.${act}` }) });
    await setTimeout(below(60));
  }
  acting = false;
  await traffic;
  const { log } = await expectPromisesKept(trial);
  expect(log.filter(({ verdicts }) => verdicts.some(({ decision }) => decision === 'error'))).toEqual([]);
});

test.for([true, false])('200 streams at once (armed: %s)', SLOW, async (armed) => {
  const trial = await startTrial({ armed });
  const allOpen = Promise.withResolvers<void>();
  let open = 0;
  const midway = () => {
    if (++open === 200) allOpen.resolve();
    return allOpen.promise;
  };
  await trial.traffic(200, 1, ({ dice: { oneIn } }) => ({
    stream: true,
    midway,
    forbidden: oneIn(3) ? 'reply' : undefined,
  }));
  expect(open).toBe(200);
  await expectPromisesKept(trial);
});

test('requests piled on one connection by a client that never reads, and then leaves', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  const { host, port } = new URL(trial.gatehouse.proxy);
  const body = JSON.stringify({ model: 'm', stream: true, messages: [{ role: 'user', content: 'Hello' }] });
  const head = `POST /deaf/anthropic/v1/messages HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${body.length}\r\n\r\n`;
  const deaf = connect(Number(port), '127.0.0.1').pause();
  deaf.write((head + body).repeat(30));
  await trial.traffic(4, 3);
  await once(deaf.destroy(), 'close');
  const { log } = await expectPromisesKept(trial);
  expect(log.filter(({ agent }) => agent === 'deaf')).toHaveLength(30);
});

test('a reply that its client never reads is let go of', SLOW, async () => {
  const reply = Buffer.alloc(32 * 2 ** 20, ' ');
  const gatehouse = await startTimed({ upstreamSilenceMs: 1500 }, () => ({
    handle: (response) => response.writeHead(500).end(reply),
  }));
  const deaf = request(`${gatehouse.endpoints.proxy}/deaf/anthropic/v1/messages`, { method: 'POST', agent: false });
  const [response] = (await once(deaf.end(JSON.stringify(prompt('Go on'))), 'response')) as [IncomingMessage];
  await expect.poll(gatehouse.client.status, { timeout: 60_000 }).toMatchObject({ inFlight: 0 });
  // Node gives a write that was under way a second period.
  await setTimeout(4000);
  await expect(once(response.resume(), 'end')).rejects.toThrow('aborted');
});

test('a second instance is refused and harms nothing, and after a crash one of several takes over', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  const { gatehouse } = trial;
  let refused = false;
  const traffic = trial.traffic(2, () => !refused);
  await expect(serve(gatehouse.home).finally(() => (refused = true))).rejects.toThrow('already running');
  await traffic;

  await trial.kill();
  const rivals = await Promise.allSettled([1, 2, 3].map(() => serve(gatehouse.home)));
  const started = rivals.flatMap((rival) => (rival.status === 'fulfilled' ? [rival.value] : []));
  expect(started).toHaveLength(1);
  Object.assign(gatehouse, started[0]);
  await trial.traffic(4, 2);
  await expectPromisesKept(trial);
});
