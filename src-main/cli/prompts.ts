import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { GatehouseError } from '../contract/errors.ts';
import { PASSPHRASE_VARIABLE } from '../home/environment.ts';
import { note } from './output.ts';

async function ask(question: string, output: NodeJS.WritableStream, signal?: AbortSignal): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  try {
    return await terminal.question(question, { signal });
  } finally {
    terminal.close();
  }
}

export async function confirm(question: string, signal?: AbortSignal): Promise<boolean> {
  // Ctrl+C and Ctrl+D are a no, after which the cursor is still on the question's line.
  const answer = await ask(`${question} [y/N] `, process.stderr, signal).catch(() => note(''));
  return /^y(es)?$/i.test(answer?.trim() ?? '');
}

/** Throws unless the user agrees, by `--yes` or in a terminal. */
export async function requireConsent(
  { yes }: { yes?: boolean | undefined },
  question: string,
  refusal = 'Nothing was changed.',
): Promise<void> {
  if (yes || (process.stdin.isTTY && (await confirm(question)))) return;
  throw new GatehouseError('not_approved', `${refusal} To agree without being asked, pass --yes.`);
}

/** What is typed is not echoed. */
export function askSecret(question: string): Promise<string> {
  const answer = ask('', new Writable({ write: (_chunk, _encoding, done): void => done() }));
  process.stderr.write(question);
  return answer.finally(() => process.stderr.write('\n'));
}

export async function askPassphrase(why: string): Promise<string | undefined> {
  const given = process.env[PASSPHRASE_VARIABLE];
  if (given || !process.stdin.isTTY) return given || undefined;
  note(why);
  return askSecret('Passphrase: ');
}

/** All of it, without a byte order mark. PowerShell saves files as UTF-16. */
export async function readStdin(): Promise<string> {
  const bytes = await buffer(process.stdin);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}
