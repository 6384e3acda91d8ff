import type { Command } from 'commander';
import type { PinnedPlugin, PinPreview, PluginList } from '../contract/api.ts';
import { printable } from '../contract/printable.ts';
import { JSON_FLAG, nameArgument } from './arguments.ts';
import { addAuthorCommands } from './author-commands.ts';
import { connect } from './connect.ts';
import { byteSize, note, plural, print, report, table, type JsonOption } from './output.ts';
import { readSettings, SETTINGS_FLAG, SOURCE_ARGUMENT, sourceOf } from './plugin-arguments.ts';
import { requireConsent } from './prompts.ts';

const STDERR_LINES_SHOWN = 10;

interface PinOptions extends JsonOption {
  as?: string;
  settings?: string;
  yes?: boolean;
}

export function addPluginCommands(program: Command): void {
  const plugin = program.command('plugin').description('the plugins that judge traffic');
  plugin
    .command('pin')
    .description('show what a plugin will see, then copy it in and start it, observing')
    .argument(...SOURCE_ARGUMENT)
    .option('--as <alias>', 'pin it under another name, such as for a second copy', nameArgument)
    .option(...SETTINGS_FLAG)
    .option('--yes', 'do not ask')
    .option(...JSON_FLAG)
    .action(pin);
  plugin
    .command('list')
    .description('show the pinned plugins, their health and their stderr')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) => report(options, await connect().plugins(), describeList));
  plugin
    .command('unpin')
    .description('remove a plugin, with its guardrails and exceptions')
    .argument('<alias>')
    .option(...JSON_FLAG)
    .action(async (alias: string, options: JsonOption) =>
      report(options, await connect().unpin(alias), () => `Unpinned ${alias}.`),
    );
  addAuthorCommands(plugin);
}

async function pin(typed: string, options: PinOptions): Promise<void> {
  const settings = readSettings(options.settings);
  const client = connect();
  const preview = await client.previewPin(sourceOf(typed));
  (options.json ? note : print)(describePreview(preview));
  await requireConsent(options, 'Pin it?', 'Nothing was pinned.');
  const pinned = await client.pin({ source: preview.source, digest: preview.digest, alias: options.as, settings });
  const { alias, armed } = pinned;
  report(
    options,
    pinned,
    () => `Pinned ${alias}. ${armed.length > 0 ? 'It is still armed.' : 'It observes until you run `gatehouse arm`.'}`,
  );
  const started = (await client.plugins()).pinned.find((each) => each.alias === alias);
  if (started?.health.problem)
    note([`But it failed to start: ${started.health.problem}.`, ...stderrOf(started)].join('\n'));
}

function describePreview({ manifest, digest, files, bytes, disclosures, warnings }: PinPreview): string {
  return [
    `${manifest.name} ${manifest.version} (${plural(files, 'file')}, ${byteSize(bytes)})`,
    digest,
    ...disclosures.map((each) => `- ${each}`),
    ...warnings.map((each) => `! ${each}`),
  ]
    .map(printable)
    .join('\n  ');
}

function describeList({ pinned, bundled }: PluginList): string {
  const described = pinned.map((plugin) => {
    const { alias, manifest, digest, source, armed, health, sourceChanged } = plugin;
    const rows = [
      [
        '  Stages',
        manifest.stages.map((stage) => `${stage} (${armed.includes(stage) ? 'enforce' : 'observe'})`).join(', '),
      ],
      ['  Lease', manifest.content.lease],
      ['  Digest', digest],
      ['  Source', sourceChanged ? `${source} has changed; pin it again to use it` : source],
      [
        '  Health',
        `${health.problem === null ? health.state : `failed: ${health.problem}`}; ${plural(health.restarts, 'restart')}`,
      ],
    ];
    return [printable(`${alias} ${manifest.version}`), table(rows), ...stderrOf(plugin)].join('\n');
  });
  const offered = `Bundled: ${bundled.map(({ name }) => name).join(', ')}. Pin one with \`gatehouse plugin pin NAME\`.`;
  return [...(pinned.length > 0 ? described : ['No plugin is pinned.']), offered].join('\n\n');
}

function stderrOf({ health }: PinnedPlugin): string[] {
  const lines = health.stderr.trim().split(/\r?\n/).filter(Boolean);
  return lines.slice(-STDERR_LINES_SHOWN).map((line) => `  | ${line}`);
}
