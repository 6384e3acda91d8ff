import { readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startGuarded } from '../figures/support.ts';
import { startInCompany, tlsFront } from '../network/support.ts';
import { CLI, prompt } from '../support/gatehouse.ts';
import { filesHolding } from '../support/home-files.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { startCollector } from './collector.ts';

// These wait for the export's pauses, and for threads to start.
vi.setConfig({ testTimeout: 90_000 });
const SOON = { timeout: 20_000 };

test('exchanges and verdicts arrive as GenAI spans, with no content and nothing from OTEL_ variables', async () => {
  const [collector, agentsOwn] = await Promise.all([startCollector(), startCollector()]);
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: agentsOwn.url,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-agents-key=ambient',
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
    OTEL_RESOURCE_ATTRIBUTES: 'team=ambient',
  };
  const { gatehouse, say, testProtection } = await startGuarded({
    armed: true,
    env,
    script: () => ({ text: 'private reply' }),
  });
  await say(['while it is off']);
  expect((await gatehouse.cli(['telemetry'])).stdout).toContain('The export is off');
  await gatehouse.cli(['config', 'set', 'telemetry.endpoint', collector.url]);
  await gatehouse.cli(['config', 'set', 'telemetry.headers', '-'], { input: '\ufeffAuthorization: Bearer t0ken\r\n' });
  await gatehouse.restart();

  const fine = await say(['private prompt']);
  await testProtection();
  await say([`private ${FORBIDDEN}`]);
  await say([`private ${FORBIDDEN}`, 'resent']);
  await expect.poll(async () => (await gatehouse.client.telemetry.status()).sent, SOON).toBe(3);

  const status = await gatehouse.client.telemetry.status();
  expect(status).toMatchObject({ queued: 0, dropped: 0, problem: null, headerNames: ['authorization'] });
  const [first, blocked, resent] = collector.spans();
  expect(first).toMatchObject({ name: 'chat claude-test', kind: 3, failed: false, startMs: Date.parse(fine.at) });
  expect(first.resource).toEqual({
    'service.name': 'gatehouse',
    'service.version': expect.any(String),
    'service.instance.id': status.instance,
    'host.name': hostname(),
  });
  const { input, cacheRead, cacheWrite, output } = fine.usage!;
  expect(first.attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'anthropic',
    'gen_ai.request.model': 'claude-test',
    'gen_ai.conversation.id': 'one',
    'gen_ai.usage.input_tokens': input + cacheRead + cacheWrite,
    'gen_ai.usage.output_tokens': output,
    'gatehouse.exchange.id': fine.id,
  });
  expect(blocked).toMatchObject({ failed: true, attributes: { 'error.type': 'gatehouse.stopped' } });
  expect(blocked.events).toMatchObject([
    { name: 'gatehouse.verdict', 'gatehouse.verdict.decision': 'block', 'gatehouse.verdict.mode': 'enforce' },
    { name: 'guardrail.input.blocked', 'gatehouse.guardrail': 'fruit', 'gatehouse.violation.action': 'stopped' },
  ]);
  expect(resent.events.map(({ name }) => name)).toEqual(['gatehouse.verdict']);

  for (const { url, headers, body } of collector.requests) {
    expect([url, headers.authorization]).toEqual(['/v1/traces', 'Bearer t0ken']);
    expect(JSON.stringify(headers) + body.toString()).not.toMatch(/private|forbidden|menu|ambient|v1\/messages/);
  }
  expect(agentsOwn.requests).toEqual([]);
  expect(filesHolding(gatehouse.home, 't0ken')).toEqual([expect.stringMatching(/^secrets/)]);

  // What is still waiting at a stop goes out first.
  await gatehouse.client.setConfig('telemetry.content', 'ON');
  await say([`private ${FORBIDDEN} two`]);
  await expect.poll(async () => (await gatehouse.client.telemetry.status()).sent, SOON).toBe(1);
  await say(['private prompt']);
  await gatehouse.kill();
  expect(collector.spans().slice(3)).toMatchObject([
    { events: [{ 'gatehouse.reason': 'Not on the menu' }, { 'gatehouse.reason': 'Not on the menu' }] },
    { attributes: { 'gatehouse.exchange.headline': 'private reply' } },
  ]);
});

test('traffic goes on whatever the collector does, and the state says what it did', async () => {
  const collector = await startCollector();
  const { gatehouse, say } = await startGuarded();
  const state = () => expect.poll(() => gatehouse.client.telemetry.status(), SOON);
  const restartExport = async (answer: typeof collector.answer) => {
    collector.answer = answer;
    await gatehouse.client.telemetry.change({ endpoint: collector.url, headers: 'x-key=k3y' });
    expect((await say(['hello'])).outcome).toBe('forwarded');
  };

  await restartExport((response) => response.writeHead(401, 'k3y is wrong').end('k3y is wrong'));
  await state().toMatchObject({ dropped: 1, queued: 0, problem: expect.stringContaining('answered 401') });
  expect((await gatehouse.cli(['telemetry'])).stdout + gatehouse.stderr()).not.toContain('k3y');

  // partial_success { rejected_spans: 1 }
  await restartExport((response) => response.end(Buffer.from([0x0a, 0x02, 0x08, 0x01])));
  await state().toMatchObject({ sent: 0, dropped: 1, problem: expect.stringContaining('rejected') });

  await restartExport((response) => response.writeHead(503, { 'retry-after': '600' }).end());
  await state().toMatchObject({
    queued: 1,
    dropped: 0,
    lastSuccess: null,
    problem: expect.stringContaining('overloaded'),
  });
  collector.answer = (response) => response.end();
  await state().toMatchObject({ queued: 0, sent: 1, problem: null, lastSuccess: expect.any(String) });
  const [refused, taken] = collector.spans().slice(-2);
  expect(taken.traceId).toBe(refused.traceId);

  const asked = collector.requests.length;
  await restartExport(() => {});
  await expect.poll(() => collector.requests.length, SOON).toBe(asked + 1);
  expect((await say(['while it hangs'])).outcome).toBe('forwarded');
  await state().toMatchObject({ queued: 2, sent: 0 });
  await gatehouse.client.setConfig('telemetry.endpoint', 'off');
  expect(await gatehouse.client.policy()).not.toHaveProperty('telemetry');
  await state().toMatchObject({ endpoint: null, queued: 0 });
});

test("a collector is reached through the company's proxy and CA, and what waited for it is sent", async () => {
  const collector = await startCollector();
  const { gatehouse, proxy, ca } = await startInCompany();
  const state = () => expect.poll(() => gatehouse.client.telemetry.status(), SOON);
  await gatehouse.client.telemetry.change({ endpoint: 'https://otel.corp.test' });
  await gatehouse.send(prompt('Hi'));
  await state().toMatchObject({ queued: 1, problem: expect.stringContaining('cannot be reached') });

  proxy.routes['otel.corp.test:443'] = (await tlsFront(Number(new URL(collector.url).port), ca.server)).port;
  await state().toMatchObject({ sent: 1, problem: null });
  expect(collector.spans()).toMatchObject([{ name: 'chat claude-test' }]);
});

test('the SDK is in the thread that sends, and in no file that anything else loads', () => {
  const built = dirname(CLI);
  const withSdk = readdirSync(built).filter(
    (name) => name.endsWith('.js') && readFileSync(join(built, name), 'utf8').includes('node_modules/@opentelemetry'),
  );
  expect(withSdk).toEqual(['sender.js']);
});
