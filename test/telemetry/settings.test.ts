import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { GatehouseError } from '../../src-main/contract/errors.ts';
import type { Approver } from '../../src-main/policy/approver.ts';
import { MAX_QUEUED, Outbox } from '../../src-main/telemetry/outbox.ts';
import type { Report } from '../../src-main/telemetry/sender.ts';
import { parseEndpoint, parseHeaders } from '../../src-main/telemetry/settings.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { startInProcess } from '../support/in-process.ts';
import { startCollector } from './collector.ts';

test('whatever sends more, or elsewhere, needs approval even while nothing is armed', async () => {
  const [one, other] = await Promise.all([startCollector(), startCollector()]);
  const approver = vi.fn<Approver>(async () => false);
  const { client } = await startInProcess(scratchFolder(), { approver });
  await expect(client.setConfig('telemetry.content', 'on')).rejects.toThrow('The export is off');

  for (const [key, value, sentence] of [
    ['endpoint', one.url, `sent to ${one.url}/v1/traces`],
    ['headers', 'x-key=k3y', 'headers will change'],
    ['content', 'on', 'can quote secrets'],
    ['endpoint', other.url, `sent to ${other.url}/v1/traces`],
  ]) {
    const before = await client.policy();
    await expect(client.setConfig(`telemetry.${key}`, value)).rejects.toMatchObject({ code: 'not_approved' });
    expect(await client.policy()).toEqual(before);
    expect(approver.mock.lastCall?.[0].loosenings[0]).toContain(sentence);
    approver.mockResolvedValueOnce(true);
    await client.setConfig(`telemetry.${key}`, value);
  }
  expect(await client.telemetry.status()).toMatchObject({ content: true, headerNames: [] });
  expect(JSON.stringify([approver.mock.calls, await client.acts()])).not.toContain('k3y');

  approver.mockClear();
  await expect(client.setConfig('telemetry.content', 'maybe')).rejects.toThrow('on or off');
  await client.setConfig('telemetry.content', 'off');
  await client.setConfig('telemetry.endpoint', 'off');
  expect(approver).not.toHaveBeenCalled();
});

test('an endpoint is a base URL or the one for traces, and holds no credentials', () => {
  for (const typed of [' https://c.example/otlp/ ', 'HTTPS://C.example/otlp/v1/traces'])
    expect(parseEndpoint(typed)).toBe('https://c.example/otlp/v1/traces');
  for (const typed of ['c.example:4318', 'grpc://c.example', 'https://me:pw@c.example', 'https://c.example?key=1'])
    expect(() => parseEndpoint(typed)).toThrow(GatehouseError);
});

test('headers come back as typed, and any other text is refused or is safe to send', async () => {
  const headers = fc.dictionary(fc.stringMatching(/^x-[a-z-]{1,9}$/), fc.stringMatching(/^[!-~]([ -~]*[!-~])?$/));
  await fc.assert(
    fc.property(headers, fc.constantFrom('=', ': '), fc.constantFrom('\n', '\r\n\r\n'), (given, between, end) => {
      const lines = Object.entries(given).map(([name, value]) => name.toUpperCase() + between + value + end);
      expect(parseHeaders(lines.join(''))).toEqual(given);
    }),
    { seed: 6 },
  );
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      let outcome: string;
      try {
        outcome = Object.entries(parseHeaders(`a=${text}`)).join();
      } catch (error) {
        outcome = (error as Error).message;
      }
      expect(outcome).toMatch(/^(a,[ -~]+|Line \d+ of the headers must read Name=value, in plain ASCII\.)$/);
    }),
    { seed: 6 },
  );
  expect(() => parseHeaders('Content-Length=1')).toThrow('sets Content-Length itself');
});

test('the queue is bounded, and counts what does not fit', async () => {
  const outbox = new Outbox(() => expect.unreachable());
  for (let n = 0; n < MAX_QUEUED + 5; n++) outbox.add({} as Report);
  await outbox.close();
  expect(outbox.state).toMatchObject({ queued: MAX_QUEUED, dropped: 5 });
});
