import { Argument, type Command } from 'commander';
import { STAGES, type Stage } from '../../plugins/sdk/protocol.ts';
import type { Status } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import { JSON_FLAG, nameArgument } from './arguments.ts';
import { connect } from './connect.ts';
import { report, table, type JsonOption } from './output.ts';
import { askSecret, readStdin } from './prompts.ts';
import { awaitForecast } from './rehearsal-commands.ts';
import { describeRehearsal } from './rehearsal-text.ts';
import { describeKey, describePlugins } from './status-text.ts';

type ModeOptions = JsonOption & { plugin?: string };

export function addPolicyCommands(program: Command): void {
  addModeCommand(program, 'arm', 'enforce: stop what the plugins block')
    .option('--dry-run', 'say what this would have stopped in the last days, and arm nothing')
    .action(arm);
  addModeCommand(program, 'disarm', 'go back to observing').action(async (stages: Stage[], options: ModeOptions) =>
    report(options, await connect().disarm({ stages, plugin: options.plugin }), describeModes),
  );

  const provider = program.command('provider').description('the upstreams that traffic is forwarded to');
  provider
    .command('set')
    .description('add a provider, or change its URL')
    .argument('<name>', 'as it stands in the base URL', nameArgument)
    .argument('<url>', "the rest of each request's path is appended to it")
    .option(...JSON_FLAG)
    .action(async (name: string, url: string, options: JsonOption) =>
      report(
        options,
        await connect().setProvider(name, url),
        ({ proxy }) => `${proxy}/<agent>/${name} now leads to ${url}.`,
      ),
    );
  provider
    .command('list')
    .description('show the providers')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) =>
      report(options, (await connect().policy()).providers, (all) => table(Object.entries(all))),
    );

  program
    .command('config')
    .description("the policy's settings")
    .command('set')
    .description('change a setting')
    .argument(
      '<key>',
      'askMe, failMode, plan, defaultGuardrails, retentionDays, retentionSize, telemetry.endpoint, telemetry.headers or telemetry.content',
    )
    .argument('<value...>', 'for defaultGuardrails a list of ids, or "" for none; - reads it from stdin')
    .option(...JSON_FLAG)
    .action(async (key: string, values: string[], options: JsonOption) =>
      report(
        options,
        await connect().setConfig(key, values.join(' ') === '-' ? (await readStdin()).trim() : values.join(' ')),
        ({ act }) => `${key} is set, as of act ${act}.`,
      ),
    );

  addActCommands(program.command('policy').description('the policy in force, and the signed acts behind it'));
  addKeyCommands(program.command('key').description('the key that signs acts'));
}

function addModeCommand(program: Command, verb: 'arm' | 'disarm', description: string): Command {
  return program
    .command(verb)
    .description(description)
    .addArgument(new Argument('[stage...]', 'by default, every stage that each plugin lists').choices(STAGES))
    .option('--plugin <name>', 'only this plugin', nameArgument)
    .option(...JSON_FLAG);
}

async function arm(stages: Stage[], options: ModeOptions & { dryRun?: boolean }): Promise<void> {
  const [client, request] = [connect(), { stages, plugin: options.plugin }];
  if (options.dryRun) return report(options, await awaitForecast(client, request), ({ line }) => `Rehearsal, ${line}.`);
  const status = await client.arm(request);
  const { rehearsal } = (await client.acts())[status.act - 1] ?? {};
  report(options, { ...status, rehearsal }, () => [describeModes(status), ...describeRehearsal(rehearsal)].join('\n'));
}

function describeModes(status: Status): string {
  return [`${status.enforcing ? 'Enforcing' : 'Observing'}, as of act ${status.act}.`, ...describePlugins(status)].join(
    '\n  ',
  );
}

function addActCommands(policy: Command): void {
  policy
    .command('show')
    .description('print the policy in force')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) =>
      report(options, await connect().policy(), (shown) => JSON.stringify(shown, null, 2)),
    );
  policy
    .command('acts')
    .description('list the signed acts, oldest first')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) =>
      report(options, await connect().acts(), (acts) =>
        acts.length === 0
          ? 'No act has been signed yet.'
          : table(acts.map(({ seq, at, summary, rehearsal }) => [String(seq), at, summary, rehearsal?.line ?? ''])),
      ),
    );
  policy
    .command('reset')
    .description('return to the default policy: built-in providers, no plugins')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) =>
      report(
        options,
        await connect().resetPolicy(),
        () => 'The policy is the default again: built-in providers, and no plugins.',
      ),
    );
}

function addKeyCommands(key: Command): void {
  const keyIs = ({ key: status }: Status): string => `The act key is ${describeKey(status)}.`;
  key
    .command('passphrase')
    .description('set the passphrase, typed or piped in')
    .option('--remove', 'remove it')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption & { remove?: boolean }) => {
      const client = connect();
      report(options, await client.setPassphrase(options.remove ? null : await newPassphrase()), keyIs);
    });
  key
    .command('unlock')
    .description('open the key with its passphrase, until the service stops')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) => report(options, await connect().unlockKey(), keyIs));
}

async function newPassphrase(): Promise<string> {
  const { stdin } = process;
  const passphrase = stdin.isTTY ? await askSecret('New passphrase: ') : (await readStdin()).replace(/\r?\n$/, '');
  if (passphrase === '') throw new GatehouseError('invalid', 'The passphrase is empty. To have none, use --remove.');
  if (stdin.isTTY && (await askSecret('Once more: ')) !== passphrase) {
    throw new GatehouseError('invalid', 'The two passphrases differ. Nothing was changed.');
  }
  return passphrase;
}
