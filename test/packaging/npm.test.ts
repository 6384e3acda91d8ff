import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { electronPath } from '../support/electron.ts';
import { doMainJob, installed, newUser } from './support/user.ts';

test.for([
  ['the tarball', 'tarball/node_modules/.bin'],
  ['the tarball, globally', 'tarball-global/bin'],
  ['a git URL', 'git/node_modules/.bin'],
  ['a git URL, globally', 'git-global/bin'],
])('installed from %s with no compiler, it does the main job', async ([, bin]) => {
  const user = await newUser(installed(bin, 'gatehouse'), { node: true });
  const client = await user.start();
  await doMainJob(user);
  const page = await fetch((await client.status()).control);
  expect(await page.text()).toContain('<title>Gatehouse</title>');
});

test('the tarball brings no other package along', () => {
  expect(readdirSync(installed('tarball', 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
    'gatehouse',
  ]);
});

test('with the electron package beside it, `run` starts the app', async () => {
  // In place of Electron's own download.
  const dist = installed('with-electron', 'lib', 'node_modules', 'electron', 'dist');
  symlinkSync(dirname(electronPath()), dist);
  onTestFinished(() => rmSync(dist));
  const user = await newUser(installed('with-electron', 'bin', 'gatehouse'), { node: true, display: true });
  expect(await (await user.start()).status()).toMatchObject({ shell: 'desktop' });
});

test.for(['tarball/node_modules/gatehouse', 'packaged app/linux-unpacked/resources/app'])(
  '%s has our licence, and the notice of every library in it',
  (folder) => {
    const read = (path: string) => readFileSync(installed(folder, path), 'utf8');
    expect(read('LICENSE')).toContain('the Gatehouse contributors');
    const notices = read('dist/THIRD-PARTY-NOTICES.md').split(/^## (?=\S+ - \d|tree-sitter-bash)/m);
    // The bundler marks where each library's code starts.
    const bundled = readdirSync(installed(folder, 'dist'), { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.m?js$/.test(path))
      .flatMap((path) => [...read(join('dist', path)).matchAll(/^\/\/ \S*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)])
      .map(([, name]) => name);
    expect(bundled).toEqual(expect.arrayContaining(['better-sqlite3', '@2toad/profanity', 'web-tree-sitter']));
    for (const name of new Set([...bundled, 'react', 'tree-sitter-bash'])) {
      const notice = notices.find((each) => each.split(/\s/, 1)[0] === name);
      expect({ name, notice }).toEqual({ name, notice: expect.stringMatching(/permi(t|ssion)/i) });
    }
  },
);
