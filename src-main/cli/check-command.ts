import { once } from 'node:events';
import { Option, type Command } from 'commander';
import { ITEM_KINDS, STAGES, type ItemKind, type Stage } from '../../plugins/sdk/protocol.ts';
import { currentHome } from '../home/paths.ts';
import { nameArgument } from './arguments.ts';
import { note, plural, printJson } from './output.ts';
import { exitOnSignals, readSettings, SETTINGS_FLAG, sourceOf } from './plugin-arguments.ts';

interface CheckOptions {
  plugin: string;
  stage: Stage;
  kind: ItemKind;
  guardrail?: string[];
  agent?: string;
  settings?: string;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('judge JSON Lines of {"text": …} from stdin with one plugin, and record nothing')
    .requiredOption('--plugin <name>', "a pinned alias, else a bundled plugin's name or a folder")
    .addOption(new Option('--stage <stage>', 'where the texts are met').choices(STAGES).makeOptionMandatory())
    .addOption(new Option('--kind <kind>', 'what kind of item each is').choices(ITEM_KINDS).makeOptionMandatory())
    .option('--guardrail <id...>', 'use these in place of the default set')
    .option('--agent <name>', "use this agent's guardrails and thresholds", nameArgument)
    .option(...SETTINGS_FLAG)
    .option('--json', 'print JSON, as it always does')
    .action(run);
}

async function run({ plugin, stage, kind, guardrail = [], agent, settings }: CheckOptions): Promise<void> {
  exitOnSignals();
  const { check } = await import('../operations/check.ts');
  const subject = { name: plugin, source: sourceOf(plugin), settings: readSettings(settings) };
  if (process.stdin.isTTY) note('Type one object a line, such as {"text":"hello"}. Ctrl-D ends.');

  const unjudged = new Map<string, { count: number; reason: string }>();
  const request = { ...subject, stage, kind, agent, guardrails: guardrail };
  for await (const result of check(request, currentHome(), process.stdin)) {
    printJson(result);
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    const { decision, reason } = result;
    if (decision === 'allow' || decision === 'block') continue;
    const before = unjudged.get(decision) ?? { count: 0, reason };
    unjudged.set(decision, { ...before, count: before.count + 1 });
  }
  // Whoever counts blocks would otherwise take these lines for allowed.
  for (const [decision, { count, reason }] of unjudged) {
    note(`gatehouse: ${plural(count, 'line')} not judged (${decision}). The first: ${reason}`);
  }
}
