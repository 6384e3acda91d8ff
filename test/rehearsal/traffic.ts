// Seeded, varied traffic in all four dialects: conversations that resend their history, and things that go wrong.
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import type { Gatehouse } from '../support/gatehouse.ts';
import type { Reply, Script } from '../support/mock-provider.ts';
import { FORBIDDEN } from '../support/probe.ts';

export const ITEM_CEILING = 3000;
export const EXCHANGE_CEILING = 8000;
export const EXCEPTED = `${FORBIDDEN}, but excepted`;
export const AGENTS = ['claude', 'calls-only', 'unguarded'];

const DIALECTS = {
  '/anthropic/v1/messages': (texts: string[]) => ({ messages: texts.map((content) => ({ role: 'user', content })) }),
  '/openai/v1/chat/completions': (texts: string[]) => ({
    messages: texts.map((content) => ({ role: 'user', content })),
  }),
  '/openai/v1/responses': (texts: string[]) => ({ input: texts.map((content) => ({ role: 'user', content })) }),
  '/gemini/v1beta/models/m:streamGenerateContent?alt=sse': (texts: string[]) => ({
    contents: texts.map((text) => ({ role: 'user', parts: [{ text }] })),
  }),
};

const call = (command: string) => ({ name: 'Bash', args: { command } });
const REPLIES: Record<string, Reply> = {
  plain: { text: 'done' },
  call: { text: 'On it', tool: call('echo hello') },
  badText: { text: `Some ${FORBIDDEN}` },
  badCall: { tool: call(`echo ${FORBIDDEN}`) },
  refused: { status: 429, json: { error: { message: FORBIDDEN } } },
  cutText: { text: 'Half', before: { end: (out) => out.end() } },
  cutCall: { text: 'Half', tool: call('echo cut'), before: { end: (out) => out.end() } },
  garbled: { handle: (res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end('no gzip') },
  redirect: { status: 307, headers: { location: 'http://127.0.0.1/' }, json: {} },
};
export const script: Script = ({ headers, protocol, method }) =>
  protocol || method === 'GET' ? REPLIES[String(headers['x-reply'])] : { status: 200, json: {} };

const often = <Value>(usual: Value, ...rare: Value[]) =>
  fc.oneof({ weight: 2, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: fc.constantFrom(...rare) });

const SAYINGS = [FORBIDDEN, EXCEPTED, 'x'.repeat(ITEM_CEILING + 1), 'probe:answer={"decision":"error"}'];
const turn = fc.record({
  says: often('fine', ...SAYINGS),
  reply: fc.constantFrom(...Object.keys(REPLIES)),
  sentAs: often('json', 'gzip', 'gzip', 'gzip', 'broken json', 'broken gzip'),
  rewinds: fc.boolean(),
});

/** Sends the same exchanges each time, one after another. */
export async function sendTraffic(gatehouse: Gatehouse) {
  const turns = await fc.sample(turn, { seed: 6, numRuns: 84, unbiased: true });
  // Enough elements that a request is read as a resend of the one before.
  const opening = Array.from({ length: 20 }, (_, n) => `Earlier, ${n}`);
  for (const [path, bodyOf] of Object.entries(DIALECTS)) {
    for (const agent of AGENTS) {
      const history = [...opening];
      for (const { says, reply, sentAs, rewinds } of turns.splice(0, 7)) {
        history.push(says === 'fine' ? `Fine, ${history.length}` : says);
        const json = JSON.stringify({ model: 'm', stream: true, ...bodyOf(history) });
        const body = { json, gzip: gzipSync(json), 'broken json': json.slice(0, -9), 'broken gzip': json }[sentAs];
        const encoding = sentAs.endsWith('gzip') && { 'content-encoding': 'gzip' };
        await gatehouse.send(body, {
          path: `/${agent}${path}`,
          headers: { 'x-reply': reply, 'session-id': agent + path, ...encoding },
        });
        if (rewinds) history.length = opening.length;
      }
    }
    // What chance may leave out.
    for (const says of SAYINGS)
      await gatehouse.send(
        { stream: true, ...bodyOf([says]) },
        { path: `/claude${path}`, headers: { 'x-reply': 'plain' } },
      );
    for (const reply of Object.keys(REPLIES))
      await gatehouse.send(
        { stream: true, ...bodyOf(['fine']) },
        { path: `/calls-only${path}`, headers: { 'x-reply': reply } },
      );
  }

  const overCeiling = ['a', 'b', 'c'].map((letter) => letter.repeat(ITEM_CEILING));
  await gatehouse.send(DIALECTS['/anthropic/v1/messages'](overCeiling), { headers: { 'x-reply': 'plain' } });
  await gatehouse.send(undefined, {
    method: 'GET',
    path: '/claude/anthropic/v1/models',
    headers: { 'x-reply': 'garbled' },
  });
  await gatehouse.send({ note: FORBIDDEN }, { path: '/claude/anthropic/v1/unknown' });
  await gatehouse.send({ note: FORBIDDEN }, { path: '/claude/no-such-provider/v1/messages' });
  for (const stage of ['spawn.handoff', 'bridge.ingress'] as const) {
    for (const extra of [{}, { unreadable: 'A file could not be read' }]) {
      for (const content of ['fine', FORBIDDEN]) {
        await gatehouse.client.submit({
          stage,
          agent: 'claude',
          headline: '',
          items: [{ kind: 'file', content }],
          ...extra,
        });
      }
    }
  }
}
