import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { isName } from '../contract/names.ts';
import { INSTALL } from '../home/install.ts';

const SDK = join(INSTALL.root, 'plugins', 'sdk');

const template = (name: string): string => readFileSync(join(SDK, 'templates', name), 'utf8');

interface Starter {
  main: string;
  run: string[];
  files(): Record<string, string>;
}

const STARTERS = {
  typescript: {
    main: 'main.ts',
    run: ['node', 'main.ts'],
    files: () => ({
      'main.ts': template('main.ts').replace("'../index.ts'", "'./sdk/index.ts'"),
      'package.json': '{ "private": true, "type": "module" }\n',
      ...Object.fromEntries(
        readdirSync(SDK)
          .filter((name) => name.endsWith('.ts'))
          .map((name) => [`sdk/${name}`, readFileSync(join(SDK, name), 'utf8')]),
      ),
    }),
  },
  python: {
    main: 'main.py',
    run: [process.platform === 'win32' ? 'python' : 'python3', 'main.py'],
    files: () => ({ 'main.py': template('main.py') }),
  },
} satisfies Record<string, Starter>;

export type Language = keyof typeof STARTERS;
export const LANGUAGES = Object.keys(STARTERS);

export interface NewPlugin {
  name: string;
  folder: string;
  /** The file with the rule in it. */
  main: string;
  files: string[];
}

/** Writes a plugin that works as it stands. It is named after its folder, which must be new or empty. */
export function newPlugin(folder: string, language: Language): NewPlugin {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => name !== '.git'))) {
    throw new GatehouseError('conflict', `${folder} already exists, and is not an empty folder. Name a new one.`);
  }
  const name = nameAfter(folder);
  const starter: Starter = STARTERS[language];
  const manifest = template('plugin.json')
    .replace('"name": ""', `"name": "${name}"`)
    .replace('"run": []', `"run": ["${starter.run.join('", "')}"]`);
  const files = { 'plugin.json': manifest, 'samples.jsonl': template('samples.jsonl'), ...starter.files() };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { flag: 'wx' });
  }
  return { name, folder, main: starter.main, files: Object.keys(files) };
}

function nameAfter(folder: string): string {
  const name =
    basename(folder)
      .toLowerCase()
      .match(/[a-z0-9][a-z0-9._-]*/g)
      ?.join('-')
      .slice(0, 64) ?? '';
  return isName(name) ? name : 'my-plugin';
}
