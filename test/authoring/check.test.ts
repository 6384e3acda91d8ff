import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { linesOf, parseLine, sampleSchema } from '../../src-main/operations/sample-lines.ts';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { CLI, runCli, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { guardrail } from '../support/judging.ts';
import { pinProbe } from '../support/probe.ts';

const AS_PROMPTS = ['--stage', 'model.request', '--kind', 'user_message'];
const jsonLines = (...texts: string[]) => texts.map((text) => JSON.stringify({ text })).join('\n');
const ECHO = `const judge = ({ id, params }) => reply(id, { decision: 'allow', reason: JSON.stringify(params) });`;

async function check(plugin: string, input: string, more: string[] = [], home = join(scratchFolder(), 'home')) {
  const ran = await runCli(home, ['check', '--plugin', plugin, ...AS_PROMPTS, ...more], { input });
  const results = ran.stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { ...ran, home, results, decisions: results.map(({ decision }) => decision) };
}

test('gives a result for each line in order, names bad lines, and needs no home', async () => {
  const input =
    '\ufeff{"text":"a\u2028b"}\r\n\r\nnot json\n{"text":"🙂 gatehouse-block-me","label":1}\n{"text":3}\n{"text":""}';
  const { code, results, stderr, home } = await check('block-phrase', input);
  expect(results).toMatchObject([
    { decision: 'allow' },
    { decision: 'error', reason: expect.stringContaining('Line 3') },
    { decision: 'block', findings: [{ guardrail: 'phrase', span: [2, 20] }] },
    { decision: 'error', reason: expect.stringContaining('Line 5') },
    { decision: 'allow' },
  ]);
  expect([code, existsSync(home)]).toEqual([0, false]);
  expect(stderr).toContain('2 lines not judged');
});

test('a block without findings, a crash or a late answer touches no other line', async () => {
  const plugin = writeCustomPlugin(
    `async function judge({ id, params: { items } }) {
      const texts = items.map(({ text }) => text);
      if (texts.includes('crash')) process.exit(1);
      if (texts.includes('slow')) await setTimeout(50);
      reply(id, { decision: texts.includes('bad') ? 'block' : 'allow' });
    }`,
    { perItem: true },
  );
  const others = Array.from({ length: 1000 }, (_, at) => `line ${at}`);
  const { decisions } = await check(plugin, jsonLines('slow', 'bad', 'crash', ...others, 'bad'));
  expect(decisions).toEqual(['allow', 'block', 'error', ...others.map(() => 'allow'), 'block']);
});

test('answers a line before the next one comes, and leaves nothing behind when interrupted', async () => {
  const [folder, temporary] = [scratchFolder(), scratchFolder()];
  const env = { GATEHOUSE_HOME: join(folder, 'home'), TMPDIR: temporary };
  const child = spawn(process.execPath, [CLI, 'check', '--plugin', 'block-phrase', ...AS_PROMPTS], { env });
  onTestFinished(() => void child.kill());
  child.stdin.write(`${jsonLines('hello')}\n`);
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  expect(JSON.parse(line).decision).toBe('allow');
  child.kill('SIGINT');
  await once(child, 'close');
  expect(readdirSync(temporary)).toEqual([]);
});

test('hands over the name, the path and the chosen guardrails', async () => {
  const plugin = writeCustomPlugin(ECHO, {
    guardrails: [guardrail('a'), guardrail('b', { default: false }), guardrail('c')],
  });
  const handed = async (line: object, ...more: string[]) =>
    JSON.parse((await check(plugin, JSON.stringify(line), more)).results[0].reason);
  const line = { text: 'x', name: 'Read', path: 'a.md' };
  expect(await handed(line)).toMatchObject({ guardrails: ['a', 'c'], items: [line] });
  const call = { text: '{"input":{},"name":"Bash"}' };
  expect(await handed(call, '--kind', 'tool_call', '--guardrail', 'b', '--guardrail', 'probe/c')).toMatchObject({
    guardrails: ['b', 'c'],
    items: [{ ...call, name: 'Bash' }],
  });
});

test('an alias has its settings, with or without the service, and nothing is recorded or signed', async () => {
  const gatehouse = await startGatehouse();
  const { client, home } = gatehouse;
  await client.pin({ source: 'block-phrase', alias: 'mine', settings: { phrase: 'apple' } });
  const probe = await pinProbe(gatehouse, { armed: true });
  const acts = readdirSync(join(home, 'acts'));
  const input = jsonLines('apple', 'pear');
  const file = join(gatehouse.folder, 'settings.json');
  writeFileSync(file, '{"phrase":"pear"}');

  expect((await check('mine', input, [], home)).decisions).toEqual(['block', 'allow']);
  expect((await check('mine', input, ['--settings', file], home)).decisions).toEqual(['allow', 'block']);
  expect((await check('probe', input, [], home)).decisions).toEqual(['allow', 'allow']);
  expect([probe.calls(), await gatehouse.log(), readdirSync(join(home, 'acts'))]).toEqual([[], [], acts]);
  await gatehouse.kill();
  expect((await check('mine', input, [], home)).decisions).toEqual(['block', 'allow']);
});

test('a kind that the plugin does not read is skipped, not allowed', async () => {
  expect((await check('block-phrase', jsonLines('x'), ['--kind', 'thinking'])).decisions).toEqual(['skipped']);
});

test.each([
  ['nothing', [], 1, 'block-phrase'],
  ['block-phrase', ['--guardrail', 'frase'], 1, 'It has: phrase'],
  ['block-phrase', ['--kind', 'prose'], 2, 'user_message'],
])('%s %j is refused, with the choices', async (plugin, more, code, hint) => {
  expect(await check(plugin, jsonLines('x'), more)).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringContaining(hint),
  });
});

test('a plugin that cannot start is a failure, with its stderr', async () => {
  const { code, stderr } = await check(writeCustomPlugin(`throw new Error('No model file');`), jsonLines('x'));
  expect(code).toBe(1);
  expect(stderr).toContain('No model file');
});

test('lines read the same wherever the chunks are cut', async () => {
  const texts = fc.array(fc.string({ unit: 'binary' }));
  const survives = fc.property(texts, fc.integer({ min: 1, max: 40 }), async (written, size) => {
    const bytes = Buffer.from(`\ufeff${jsonLines(...written).replaceAll('\n', '\r\n\n')}`);
    const chunks = Array.from({ length: bytes.length / size + 1 }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const read = [];
    for await (const lines of linesOf(Readable.from(chunks))) {
      read.push(...lines.map((line) => [line.number, parseLine(line, sampleSchema)]));
    }
    expect(read).toEqual(written.map((text, at) => [at * 2 + 1, { text }]));
  });
  await fc.assert(survives, { seed: 5 });
});
