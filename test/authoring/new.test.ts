import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, runCli, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { outcomeOf } from '../support/judging.ts';

test.each(['typescript', 'python'])('a new plugin in %s passes its test, pins and blocks', async (language) => {
  const gatehouse = await startGatehouse();
  const cli = (...args: string[]) => gatehouse.cli(args, { cwd: gatehouse.folder });
  expect((await cli('plugin', 'new', 'My Rules', '--language', language)).stdout).toContain('plugin test "My Rules"');
  expect(await cli('plugin', 'test', 'My Rules')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('my-rules passes.'),
  });
  expect(await cli('plugin', 'pin', 'My Rules', '--yes')).toMatchObject({ code: 0, stderr: '' });
  await cli('arm');
  expect(await outcomeOf(gatehouse, prompt('Hello'))).toBe('forwarded');
  expect(await outcomeOf(gatehouse, prompt('Look at db.prod.internal'))).toBe('stopped');
});

test('nothing is overwritten', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'main.ts');
  writeFileSync(file, 'mine');
  for (const target of [folder, file]) {
    const { code, stderr } = await runCli(join(folder, 'home'), ['plugin', 'new', target]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('already exists')]);
  }
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['main.ts'], 'mine']);
});
