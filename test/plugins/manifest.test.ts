import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { guardrail } from '../support/judging.ts';
import { writeProbe } from '../support/probe.ts';

function rewritten(edit: (text: string) => string | Buffer): string {
  const source = writeProbe();
  const path = join(source, 'plugin.json');
  writeFileSync(path, edit(JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), null, 2)));
  return source;
}

test('a broken manifest is refused with the field at fault, and signs nothing', async () => {
  const { client } = await startGatehouse();
  const { act } = await client.status();
  const broken: [object, RegExp][] = [
    [{ protocol: 2 }, /protocol: .*1/],
    [{ name: undefined }, /name: missing/],
    [{ name: 'No Prod' }, /name: use .*lower-case/],
    [{ name: '../up' }, /name: use /],
    [{ version: 1 }, /version: expected string/],
    [{ run: undefined }, /run: .*\["python3", "main.py"\]/],
    [{ run: 'node main.mjs' }, /run: .*\["python3", "main.py"\]/],
    [{ run: [] }, /run/],
    [{ run: ['node', 'missing.mjs'] }, /"run" names missing\.mjs, which is not in the folder/],
    [{ stages: [] }, /stages: /],
    [{ stages: ['model.reply'] }, /stages\.0: .*model\.response/],
    [{ content: undefined }, /content: missing/],
    [{ content: { lease: 'all' } }, /content\.lease: .*digests.*text/],
    [{ content: { lease: 'text', maxItemBytes: 0 } }, /content\.maxItemBytes: /],
    [{ timeoutMs: '5s' }, /timeoutMs: expected number/],
    [{ peritem: true }, /"peritem"/],
    [{ guardrails: [{ id: 'a' }] }, /guardrails\.0\.title: missing/],
    [{ guardrails: [guardrail('a'), guardrail('a')] }, /id of its own/],
    [{ guardrails: [guardrail('a', { plan: 'gold' })] }, /plan: .*premium/],
    [{ guardrails: [guardrail('a', { reads: { 'model.response': ['call'] } })] }, /reads.*tool_call/],
    [{ guardrails: [guardrail('a', { reads: { response: ['tool_call'] } })] }, /reads.*response/],
    [{ settings: { type: 'thing' } }, /"settings" .* is not a JSON Schema/],
  ];
  for (const [manifest, message] of broken) {
    await expect.soft(client.pin({ source: writeProbe(manifest) })).rejects.toThrow(message);
  }
  expect(await client.status()).toMatchObject({ act, plugins: [] });
});

test('a manifest that cannot be read is named, with the cause', async () => {
  const { client } = await startGatehouse();
  const unreadable: [string, RegExp][] = [
    [rewritten(() => ''), /Cannot read .*plugin\.json.*JSON/],
    [rewritten((text) => text.replace(/\n}$/, ',\n}')), /Cannot read .*plugin\.json.*line \d+/],
    [rewritten((text) => Buffer.from(`\ufeff${text}`, 'utf16le')), /saved as UTF-8/],
    [rewritten((text) => text.replace('1,', 'NaN,')), /Cannot read .*NaN.*not valid JSON/],
    [rewritten(() => '[]'), /plugin\.json is not a valid manifest .*expected object/],
    [scratchFolder(), /There is no plugin\.json in /],
    ['no-such-plugin', /neither a folder.* nor a bundled plugin \(.*block-phrase/],
  ];
  for (const [source, message] of unreadable) await expect.soft(client.pin({ source })).rejects.toThrow(message);
});

test('a manifest saved on Windows reads the same, and the optional fields have defaults', async () => {
  const { client } = await startGatehouse();
  const plain = await client.previewPin(writeProbe());
  const windows = await client.previewPin(rewritten((text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`));
  expect(windows.manifest).toEqual(plain.manifest);
  expect(plain.manifest).toMatchObject({
    timeoutMs: 5000,
    perItem: false,
    guardrails: [],
    content: { maxItemBytes: 1_048_576, maxExchangeBytes: 33_554_432 },
  });
});

test('the preview says what the plugin will see, and that text could leave', async () => {
  const { client } = await startGatehouse();
  const told = async (manifest: object) => {
    const { disclosures, warnings } = await client.previewPin(writeProbe(manifest));
    return [...disclosures, ...warnings].join('\n');
  };

  const everything = await told({});
  expect(everything).toContain('`node main.mjs`');
  expect(everything).toContain('At model.request it sees the text of every item');
  expect(everything).toContain('could send that text elsewhere');

  const digests = await told({ content: { lease: 'digests' } });
  expect(digests).toContain('but not the text');
  expect(digests).not.toContain('elsewhere');

  const calls = guardrail('calls', { reads: { 'model.response': ['tool_call'] } });
  expect(await told({ guardrails: [calls] })).toContain('these items: tool_call, other');
  expect(await told({ guardrails: [calls, guardrail('all', { default: false })] })).not.toContain('these items');
  expect(await told({ stages: ['model.request'] })).toMatch(/does not list model\.response.*error/);
  expect(await told({ guardrails: [guardrail('off', { default: false })] })).toContain('not asked until');
});
