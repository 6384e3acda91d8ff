/** Finds the instruction files that an agent reads when it starts in a folder. */

import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { ancestorsOf, repositoryOf } from '../../home/repository.ts';
import { claudeFolder, codexFolder, geminiHome, opencodeFolder } from '../folders.ts';
import { isFile } from '../settings/files.ts';
import { MAX_TEXT_BYTES } from './file-content.ts';

const IMPORT_DEPTH = 5;

type Finder = (folder: string, env: NodeJS.ProcessEnv) => string[];

const FINDERS: Record<string, Finder> = {
  claude: (folder, env) =>
    withImports([
      join(claudeFolder(env), 'CLAUDE.md'),
      ...markdownUnder(join(claudeFolder(env), 'rules')),
      ...ancestorsOf(folder).flatMap((each) => [
        ...firstIn(each, 'CLAUDE.md', 'AGENTS.md'),
        join(each, 'CLAUDE.local.md'),
        ...firstIn(join(each, '.claude'), 'CLAUDE.md', 'AGENTS.md'),
        ...markdownUnder(join(each, '.claude', 'rules')),
      ]),
    ]),
  codex: (folder, env) =>
    [codexFolder(env), ...upToRepository(folder)].flatMap((each) => firstIn(each, 'AGENTS.override.md', 'AGENTS.md')),
  gemini: (folder, env) =>
    withImports([join(geminiHome(env), '.gemini'), ...upToRepository(folder)].map((each) => join(each, 'GEMINI.md'))),
  opencode: (folder, env) => {
    const global = [join(opencodeFolder(env), 'AGENTS.md'), join(homedir(), '.claude', 'CLAUDE.md')];
    const folders = repositoryOf(folder) === undefined ? ancestorsOf(folder) : upToRepository(folder);
    const byName = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'].map((name) =>
      folders.flatMap((each) => firstIn(each, name)),
    );
    return [...global.filter(isFile).slice(0, 1), ...(byName.find((files) => files.length > 0) ?? [])];
  },
};

export function briefsOf(agent: string | undefined, folder: string, env: NodeJS.ProcessEnv): string[] {
  const files = agent === undefined ? undefined : FINDERS[agent]?.(folder, env);
  return [...new Set(files)].filter(isFile);
}

/** An empty file does not hide the next name. */
function firstIn(folder: string, ...names: string[]): string[] {
  const paths = names.map((name) => join(folder, name));
  return paths.filter((path) => isFile(path) && statSync(path).size > 0).slice(0, 1);
}

/** Outside a repository, the folder alone. */
function upToRepository(folder: string): string[] {
  const folders = ancestorsOf(folder);
  return folders.slice(0, folders.indexOf(repositoryOf(folder) ?? folder) + 1);
}

function markdownUnder(folder: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return names.filter((name) => name.endsWith('.md')).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Follows `@path` outside code, as Claude Code and Gemini CLI do. */
function withImports(roots: string[]): string[] {
  const found = new Map<string, string>();
  let level = roots;
  for (let depth = 0; depth <= IMPORT_DEPTH; depth++) {
    const fresh = level.filter((path) => isFile(path) && !found.has(realpathSync(path)));
    for (const path of fresh) found.set(realpathSync(path), path);
    level = fresh.flatMap(importsIn);
  }
  return [...found.values()];
}

function importsIn(path: string): string[] {
  if (statSync(path).size > MAX_TEXT_BYTES) return [];
  const prose = readFileSync(path, 'utf8').replace(/```[^]*?```|`[^`\n]*`/g, ' ');
  return [...prose.matchAll(/(?:^|\s)@((?:\\ |[^\s#])+)/g)].map(([, target = '']) =>
    resolve(dirname(path), target.replaceAll('\\ ', ' ').replace(/^~(?=\/)/, homedir())),
  );
}
