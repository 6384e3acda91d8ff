// The tests in this folder run on Linux, macOS and Windows, so they use no shell and no signal.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readArguments } from '../../src-main/agents/handoff/arguments.ts';
import { findOptions, readWords } from '../../src-main/agents/options.ts';
import { knownAgentOf } from '../../src-main/agents/registry.ts';
import { APP_ID } from '../../src-main/desktop/launch-options.ts';
import { childEnvironment } from '../../src-main/home/environment.ts';
import { whenFree } from '../../src-main/home/files.ts';
import { batchScript, shellScript } from '../../src-main/home/scripts.ts';
import { appImageOf, cliCommand, lastingCliCommand, type CliCommand } from '../../src-main/home/self.ts';
import { programFor } from '../../src-main/plugin-host/child.ts';

test('a batch script leaves the name of the user to a variable, and keeps its settings to itself', () => {
  const words: CliCommand['words'] = ['c:\\users\\Zoë\\Programs\\Gatehouse.exe', 'D:\\100% & more\\cli.js'];
  expect(batchScript({ words, env: { A: '1' }, files: [] }, 'Ours', 'C:\\Users\\Zoë').split('\r\n')).toEqual([
    '@echo off',
    'rem Ours',
    'setlocal',
    'set "A=1"',
    '"%USERPROFILE%\\Programs\\Gatehouse.exe" "D:\\100%% & more\\cli.js" %*',
    '',
  ]);
});

test('a shell script quotes every word', () => {
  expect(shellScript({ words: ["/Jo's apps/$x"], env: { A: '1' }, files: [] }, 'Ours')).toBe(
    `#!/bin/sh\n# Ours\nA='1' exec '/Jo'\\''s apps/$x' "$@"\n`,
  );
});

test("an AppImage is started by its own file, and another program's AppImage is not taken for ours", () => {
  const mount = join('/tmp', '.mount_abc');
  const runtime = join(mount, 'Gatehouse');
  expect(appImageOf(runtime, { APPIMAGE: 'ours', APPDIR: mount })).toBe('ours');
  expect(appImageOf(runtime, { APPIMAGE: 'editor', APPDIR: join('/tmp', '.mount_a') })).toBeUndefined();
  const command = cliCommand({ runtime, isElectron: true, cli: join(mount, 'cli.js'), app: 'ours' });
  expect(command).toMatchObject({ files: ['ours'], env: { ELECTRON_RUN_AS_NODE: '1' } });
  expect(JSON.stringify(command)).not.toContain('.mount_');
});

test('no script is written for the temporary copy that macOS makes of a download', () => {
  const runtime = '/private/var/folders/x/T/AppTranslocation/1/d/Gatehouse.app/Contents/MacOS/Gatehouse';
  expect(() => lastingCliCommand({ runtime, isElectron: true, cli: 'cli.js', app: runtime })).toThrow('Applications');
});

test('a child gets neither the passphrase nor our runtime switch, in any letter case', () => {
  const env = { Gatehouse_Passphrase: 'secret', ELECTRON_RUN_AS_NODE: '1', Path: 'C:\\bin', APPDIR: '/other' };
  expect(childEnvironment(env)).toEqual({ Path: 'C:\\bin', APPDIR: '/other' });
});

test('a file that is in use is tried again, for a while, and no other failure is', () => {
  const failing = (code: string) => () => {
    throw Object.assign(new Error(code), { code });
  };
  const brieflyOpen = vi
    .fn<() => void>()
    .mockImplementationOnce(failing('EPERM'))
    .mockImplementationOnce(failing('EBUSY'));
  whenFree(brieflyOpen);
  expect(brieflyOpen).toHaveBeenCalledTimes(3);
  expect(() => whenFree(failing('EPERM'))).toThrow('EPERM');
  const missing = vi.fn<() => void>(failing('ENOENT'));
  expect(() => whenFree(missing)).toThrow('ENOENT');
  expect(missing).toHaveBeenCalledOnce();
});

test('python3 is python on Windows alone', () => {
  expect([programFor('python3', 'win32'), programFor('python3', 'darwin')]).toEqual(['python', 'python3']);
});

test.for(['Codex.CMD', 'codex.exe', 'codex.ps1'])('%s is Codex', (command) => {
  expect(knownAgentOf(command, [])?.name).toBe('codex');
});

test("notifications use the installer's app id", () => {
  expect(readFileSync(join(import.meta.dirname, '..', '..', 'electron-builder.yml'), 'utf8')).toContain(
    `\nappId: ${APP_ID}\n`,
  );
});

test('an option is found in each spelling, and a sentence that looks like one is still judged', () => {
  const args = ['-c', 'a=1', '-cb = 2', '-c=c', '--config=d', '--config', '--other', '--', '-c', 'e'];
  expect(findOptions(args, '-c', '--config').map(({ value }) => value)).toEqual(['a=1', 'b = 2', 'c', 'd']);
  expect(readArguments('codex', ['-make it so', '-mgpt', '-Csub'])).toMatchObject({
    prompt: ['-make it so'],
    folder: ['sub'],
  });
});

test('every argument belongs to exactly one word', async () => {
  const arg = fc.oneof(fc.string(), fc.constantFrom('-c', '-cx', '--config', '--config=', '-z'));
  await fc.assert(
    fc.property(fc.array(arg.filter((each) => each !== '--')), (args) => {
      const words = readWords(args, (name) => ['-c', '--config'].includes(name));
      expect(words.flatMap(({ start, end }) => args.slice(start, end))).toEqual(args);
    }),
    { seed: 1, numRuns: 300 },
  );
});
