import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { ItemKind, Stage } from '../../plugins/sdk/index.ts';
import { setUpWith } from '../../plugins/tool-policy/set-up.ts';

const BASH_WASM = join(import.meta.dirname, '..', '..', 'node_modules', 'tree-sitter-bash', 'tree-sitter-bash.wasm');

export const HOME = '/srv/state/gate';

interface Where {
  stage?: Stage;
  kind?: ItemKind;
  path?: string;
}

/** One guardrail, in this process. The commands in these tests are only ever text. */
export async function guardrail(id: string, settings: Record<string, unknown> = {}) {
  const judge = await setUpWith(BASH_WASM)({
    protocol: 1,
    settings,
    dataDir: join(HOME, 'plugin-data', 'tool-policy'),
  });
  const text = async (content: string, { stage = 'model.response', kind = 'tool_call', path }: Where = {}) => {
    const item = { id: '0', kind, path, text: content, size: content.length, digest: hash('sha256', content) };
    return judge({ stage, agent: 'claude', guardrails: [id], items: [item] });
  };
  const call = (name: string, input: unknown) => text(JSON.stringify({ input, name }));
  const shell = (command: string) => call('Bash', { command });

  /** The commands that do not get `decision`. One a line, where ⏎ is a line break, ´ a backtick and ＄ a dollar. */
  const otherThan = async (decision: string, lines: string) => {
    const commands = lines
      .trim()
      .split('\n')
      .map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('＄', '$'));
    const results = await Promise.all(commands.map(shell));
    return commands.filter((_, at) => results[at]?.decision !== decision);
  };
  return {
    text,
    call,
    shell,
    missed: (lines: string) => otherThan('block', lines),
    flagged: (lines: string) => otherThan('allow', lines),
  };
}
