import { Option, type Command } from 'commander';
import type { AgentGuardrails } from '../contract/api.ts';
import type { Exception } from '../contract/policy.ts';
import { JSON_FLAG, nameArgument } from './arguments.ts';
import { connect } from './connect.ts';
import { note, plural, report, table, type JsonOption } from './output.ts';

interface GuardrailOptions extends JsonOption {
  none?: boolean;
  default?: boolean;
}

interface AllowOptions extends JsonOption {
  item?: string;
  list?: boolean;
  revoke?: string;
}

export function addGuardrailCommands(program: Command): void {
  program
    .command('guardrails')
    .description("show an agent's guardrails, or replace them")
    .argument('<agent>', 'such as claude', nameArgument)
    .argument('[id...]', 'the guardrails to switch on; all others go off')
    .addOption(new Option('--none', 'switch them all off').conflicts('default'))
    .option('--default', 'inherit defaultGuardrails again')
    .option(...JSON_FLAG)
    .action(guardrails);
  program
    .command('allow')
    .description('sign an exception for the items that stopped an exchange')
    .argument('[exchange]', 'the id in the stop message')
    .option('--item <id>', 'only this item, as `gatehouse show` numbers them')
    .addOption(new Option('--list', 'list the exceptions').conflicts(['item', 'revoke']))
    .addOption(
      new Option('--revoke <id>', 'revoke an exception, or all that were made from an exchange').conflicts('item'),
    )
    .option(...JSON_FLAG)
    .action(allow);
}

async function guardrails(agent: string, typed: string[], options: GuardrailOptions, command: Command): Promise<void> {
  const ids = typed.flatMap((id) => id.split(',')).filter(Boolean);
  if (ids.length > 0 && (options.none || options.default))
    command.error('error: give guardrail ids, --none or --default, not several');
  const client = connect();
  if (options.default) return report(options, await client.inheritGuardrails(agent), describeGuardrails);
  if (ids.length === 0 && !options.none) return report(options, await client.guardrails(agent), describeGuardrails);

  const result = await client.setGuardrails(agent, ids);
  const isOn = (id: string): boolean => result.enabledGuardrails.some((on) => on === id || id.endsWith(`/${on}`));
  for (const id of ids) if (!isOn(id.toLowerCase())) note(`WARN Skipped "${id}": no pinned plugin has that guardrail.`);
  report(options, result, describeGuardrails);
}

function describeGuardrails({ enabledGuardrails, lockedGuardrails, guardrailDescriptions }: AgentGuardrails): string {
  const rows = Object.entries(guardrailDescriptions).map(([id, title]) => {
    const state = enabledGuardrails.includes(id) ? 'on' : 'off';
    return [lockedGuardrails.includes(id) ? 'locked' : state, id, title];
  });
  return rows.length > 0 ? table(rows) : 'No pinned plugin names any guardrails.';
}

async function allow(exchange: string | undefined, options: AllowOptions, command: Command): Promise<void> {
  const { item, list, revoke } = options;
  if ((exchange === undefined) === (!list && revoke === undefined))
    command.error('error: give one of an exchange id, --list or --revoke');
  const client = connect();
  if (revoke !== undefined) return report(options, await client.revoke(revoke), () => `Revoked ${revoke}.`);
  if (exchange === undefined) return report(options, await client.exceptions(), describeExceptions);
  report(
    options,
    await client.allow(exchange, item),
    (made) => `Signed ${plural(made.length, 'exception')}.\n${describeExceptions(made)}`,
  );
}

function describeExceptions(exceptions: Exception[]): string {
  if (exceptions.length === 0) return 'There are no exceptions.';
  const rows = exceptions.map((each) => [each.id, each.agent, each.plugin, each.kind, each.exchange, each.item]);
  return table([['ID', 'AGENT', 'PLUGIN', 'KIND', 'EXCHANGE', 'ITEM'], ...rows]);
}
