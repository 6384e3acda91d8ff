import { openSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Readable } from 'node:stream';
import { readArguments } from '../agents/handoff/arguments.ts';
import { handoffItems } from '../agents/handoff/handoff.ts';
import { PipedInput } from '../agents/handoff/piped-input.ts';
import type { Client } from '../contract/client.ts';
import type { SubmittedItem } from '../contract/submission.ts';
import { writePrivate } from '../home/files.ts';
import { currentHome } from '../home/paths.ts';
import { note } from './output.ts';

/** Observing never makes an agent wait, so input that takes longer than this goes on unjudged. */
const PIPE_PATIENCE_MS = 250;
const LONG_WAIT_MS = 3000;
const STILL_OPEN = 'The piped input had not ended when the agent started, so the rest of it was not judged';

export interface RunHandoff {
  agent: string;
  run: string;
  /** The agent behind the command, where we know it, and the arguments that are its own. */
  known: string | undefined;
  args: string[];
  briefs: string[];
  files: string[];
}

/** `input` is what the agent must get on stdin, where ours has been read. */
export type HandoffResult = { stopMessage: string } | { input: Readable | number | undefined };

export async function judgeHandoff(
  client: Client,
  { agent, run, known, args, briefs, files }: RunHandoff,
): Promise<HandoffResult> {
  const handed = readArguments(known, args);
  const pipe = handed.speaksOnStdin ? undefined : PipedInput.open();
  const complete = pipe ? await awaitInput(client, pipe, known) : true;
  // From here on nothing more is read, so that the agent gets exactly what was judged.
  const piped = pipe?.stop() ?? [];
  const items = await handoffItems({ known, handed, folder: process.cwd(), briefs, files, piped });

  if (items.length > 0) {
    const unreadable = complete ? undefined : STILL_OPEN;
    const { stopMessage } = await client.submit({
      stage: 'spawn.handoff',
      agent,
      run,
      headline: headlineOf(items),
      items,
      unreadable,
    });
    if (stopMessage !== null) return { stopMessage };
  }
  if (!pipe) return { input: undefined };
  return { input: complete ? asOpenFile(run, Buffer.concat(piped)) : pipe.replay() };
}

/** Whether the agent will get no more input than has been collected. While the stage is armed, that always holds. */
async function awaitInput(client: Client, pipe: PipedInput, known: string | undefined): Promise<boolean> {
  if (await pipe.endsWithin(PIPE_PATIENCE_MS)) return true;
  if (!(await client.status()).plugins.some(({ armed }) => armed.includes('spawn.handoff'))) return false;
  if (await pipe.endsWithin(LONG_WAIT_MS)) return true;
  // Claude Code itself goes on without input after this long. The others wait for it.
  if (known === 'claude' && pipe.chunks.length === 0) {
    note('No input came on stdin within 3 s, so the agent starts without it.');
  } else {
    note('Gatehouse is waiting for the piped input to end, to judge it. If there is none, add </dev/null.');
    await pipe.end();
  }
  return true;
}

/** A file, since some programs open /dev/stdin, which fails on the socket that Node would give them. */
function asOpenFile(run: string, bytes: Buffer): number {
  const path = join(currentHome().running, `${run}-stdin`);
  writePrivate(path, bytes);
  const file = openSync(path, 'r');
  rmSync(path);
  return file;
}

function headlineOf(items: SubmittedItem[]): string {
  const prompt = items.find(({ kind }) => kind === 'prompt')?.content;
  const names = items.flatMap(({ path }) => (path === undefined ? [] : [basename(path)]));
  return `Hand-off: ${(typeof prompt === 'string' ? prompt : names.join(', ')).slice(0, 110)}`;
}
