/** Picks out of an agent's command line what it will send to the model. In doubt, a word counts as prompt. */

import { beforeDashes, readWords } from '../options.ts';

/** What an option's value is. `setting` is none of our business. */
type Role = 'setting' | 'prompt' | 'brief' | 'briefFile' | 'file' | 'folder';

interface Grammar {
  options: Partial<Record<Role, string>>;
  /** Words that choose what the agent does, when they come before any prompt. */
  subcommands?: string;
  /** With one of these, stdin carries a protocol that stays open, and not a prompt. */
  speaksOnStdin?: RegExp;
}

const GRAMMARS: Record<string, Grammar> = {
  claude: {
    options: {
      setting: `--add-dir --agent --allowedTools --allowed-tools --betas --debug-file --disallowedTools --disallowed-tools
        --effort --fallback-model --input-format --max-budget-usd --max-turns --mcp-config --model -n --name
        --output-format --permission-mode --plugin-dir --session-id --setting-sources --settings --tools`,
      brief: '--system-prompt --append-system-prompt --agents',
      briefFile: '--system-prompt-file --append-system-prompt-file',
    },
    speaksOnStdin: /(^|\0)--input-format[\0=]stream-json(\0|$)|^mcp\0serve(\0|$)/,
  },
  codex: {
    options: {
      setting: `--add-dir -a --ask-for-approval --color -c --config --disable --enable -i --image --local-provider
        -m --model -o --output-last-message --output-schema -p --profile -s --sandbox`,
      folder: '-C --cd',
    },
    subcommands: 'exec e resume fork review -',
    speaksOnStdin: /(^|\0)(app-server|mcp-server|exec-server)(\0|$)/,
  },
  gemini: {
    options: {
      setting: `--allowed-mcp-server-names --allowed-tools --approval-mode -e --extensions --include-directories
        -m --model -o --output-format --policy -r --resume --session-id`,
      prompt: '-p --prompt -i --prompt-interactive',
    },
    speaksOnStdin: /(^|\0)--(experimental-)?acp(\0|$)/,
  },
  opencode: {
    options: {
      setting:
        '--agent --format --hostname --log-level -m --model -p --password --port -s --session --title -u --username --variant',
      prompt: '--prompt',
      file: '-f --file',
      folder: '--dir',
    },
    subcommands: 'run',
    speaksOnStdin: /^acp(\0|$)/,
  },
};

/** Another program's options are unknown, but a key on its command line must stay out of the record. */
const CREDENTIAL_OPTION = /^-H$|^--[\w-]*(key|token|secret|password|auth|header)s?$/;
const CREDENTIAL_VARIABLE = /^[A-Z\d_]*(KEY|TOKEN|SECRET|PASSWORD)=\S*$/;

export interface HandedArguments extends Record<Exclude<Role, 'setting'>, string[]> {
  speaksOnStdin: boolean;
}

export function readArguments(agent: string | undefined, args: readonly string[]): HandedArguments {
  const grammar = (agent === undefined ? undefined : GRAMMARS[agent]) ?? { options: {} };
  const roles = new Map(
    Object.entries(grammar.options).flatMap(([role, names]) => words(names).map((name) => [name, role as Role])),
  );
  const found: Record<Role, string[]> = { setting: [], prompt: [], brief: [], briefFile: [], file: [], folder: [] };

  const roleOf = (name: string): Role | undefined =>
    roles.get(name) ?? (CREDENTIAL_OPTION.test(name) ? 'setting' : undefined);
  for (const { name, value, isJoined } of readWords(args, (each) => roleOf(each) !== undefined)) {
    if (!value) continue;
    const isSubcommand = found.prompt.length === 0 && words(grammar.subcommands).includes(value);
    // Such as "-make it so", which only looks like -m with its value.
    if (isJoined && /\s/.test(value)) found.prompt.push(name + value);
    else if (name !== undefined) found[roleOf(name) ?? 'prompt'].push(value);
    else if (!isSubcommand && !CREDENTIAL_VARIABLE.test(value)) found.prompt.push(value);
  }
  found.prompt.push(...args.slice(beforeDashes(args).length + 1));
  const { setting: _settings, ...handed } = found;
  return { ...handed, speaksOnStdin: grammar.speaksOnStdin?.test(args.join('\0')) ?? false };
}

function words(text = ''): string[] {
  return text.split(/\s+/);
}
