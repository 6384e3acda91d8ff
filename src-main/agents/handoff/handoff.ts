import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { GatehouseError, systemCodeOf } from '../../contract/errors.ts';
import type { SubmittedItem } from '../../contract/submission.ts';
import { whyUnreadable } from '../../home/files.ts';
import type { HandedArguments } from './arguments.ts';
import { briefsOf } from './briefs.ts';
import { contentOf } from './file-content.ts';

export interface Handoff {
  /** Which of the agents that we know this is, if any. */
  known: string | undefined;
  handed: HandedArguments;
  folder: string;
  /** From `--brief` and `--file`. */
  briefs: string[];
  files: string[];
  piped: readonly Buffer[];
}

/** All that an agent is given at its start: its prompt, its brief and its files. */
export async function handoffItems({ known, handed, folder, briefs, files, piped }: Handoff): Promise<SubmittedItem[]> {
  const agentFolder = resolve(folder, ...handed.folder);
  const distinct = (paths: string[]): string[] => [...new Set(paths.map((path) => resolve(folder, path)))];
  const briefFiles = distinct([...briefs, ...handed.briefFile, ...briefsOf(known, agentFolder, process.env)]);
  const otherFiles = distinct([...files, ...handed.file.map((path) => resolve(agentFolder, path))]);

  const items: SubmittedItem[] = [
    { kind: 'prompt', content: handed.prompt.join(' ') },
    { kind: 'prompt', content: await contentOf(piped) },
    ...handed.brief.map((content) => ({ kind: 'brief', content }) as const),
  ];
  for (const path of briefFiles) items.push({ kind: 'brief', path, content: await fileContent(path) });
  for (const path of otherFiles) items.push({ kind: 'file', path, content: await fileContent(path) });
  return items.filter(({ content, path }) => content !== '' || path !== undefined);
}

async function fileContent(path: string): Promise<SubmittedItem['content']> {
  try {
    return await contentOf(createReadStream(path));
  } catch (error) {
    const fix = systemCodeOf(error) === 'EISDIR' ? ' Name each file in it.' : '';
    throw new GatehouseError(
      'invalid',
      `Cannot judge ${path}: ${whyUnreadable(error)}.${fix} The agent was not started.`,
    );
  }
}
