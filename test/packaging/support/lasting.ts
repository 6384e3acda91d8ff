// What Gatehouse writes down for later, and so must still find it then.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { User } from './user.ts';

/** From here on, the user's commands go through the script that the app puts on the PATH. */
export async function useCommandOnPath(user: User) {
  const { state, path } = await user.client().installCommand();
  expect(state).toBe('installed');
  user.command = path;
  expect(await user.succeed('status')).toContain('desktop');
}

export async function expectGuardedPush(user: User) {
  const git = (...args: string[]) =>
    user.exec('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  const push = async (text: string) => {
    writeFileSync(join(user.work, 'notes.txt'), text);
    await git('add', '.');
    await git('commit', '-qm', 'Note');
    return git('push', '../remote.git', 'HEAD:refs/heads/main');
  };
  await git('init', '-q');
  await git('init', '-q', '--bare', '../remote.git');
  await user.client().pin({ source: 'block-phrase', settings: { phrase: 'forbidden-fruit' } });
  await user.succeed('arm');
  await user.succeed('bridge', 'install');

  expect(await push('an apple\n')).toEqual({ code: 0, output: expect.stringContaining('new branch') });
  expect(await push('forbidden-fruit\n')).toEqual({ code: 1, output: expect.stringContaining('Gatehouse') });
  expect(await user.succeed('log', 'stage:bridge.ingress', 'verdict:block')).toContain('bridge');
}
