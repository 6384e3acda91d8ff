import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';

const PATIENCE_MS = 3000;
/** A profile may print anything around it. */
const MARK = '-gatehouse-path-';

/** The PATH that the user's terminal has, and then ours. A shell that fails or hangs adds nothing. */
export async function pathWithShells(shell: string, env: NodeJS.ProcessEnv): Promise<string> {
  const script = `echo ${MARK}; /usr/bin/printenv PATH; echo ${MARK}`;
  const output = await new Promise<string>((resolve) => {
    const options = { env, timeout: PATIENCE_MS, killSignal: 'SIGKILL', detached: true } as const;
    execFile(shell, ['-ilc', script], options, (_error, stdout) => resolve(stdout)).stdin?.end();
  });
  const lists = [output.split(MARK)[1]?.trim(), env['PATH']];
  return [...new Set(lists.flatMap((list) => list?.split(delimiter) ?? []))].filter(Boolean).join(delimiter);
}
