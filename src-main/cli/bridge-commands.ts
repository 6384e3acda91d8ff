import { Argument, type Command } from 'commander';
import { GUARD_HOOKS, type GuardHook } from '../bridge/hook-script.ts';
import type { Guard } from '../bridge/hooks.ts';
import type { IngressResult } from '../bridge/ingress.ts';
import { messageOf } from '../contract/errors.ts';
import { currentHome } from '../home/paths.ts';
import { JSON_FLAG } from './arguments.ts';
import { ensureService } from './autostart.ts';
import { clientFor } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { note, plural, report, table, type JsonOption } from './output.ts';

const REPO_ARGUMENT = ['[repo]', 'a folder of the repository', '.'] as const;
const ARM_HINT = '`gatehouse arm bridge.ingress`';

export function addBridgeCommands(program: Command): void {
  const bridge = program.command('bridge').description('judge commits on their way into or out of a git repository');
  bridge
    .command('install')
    .description('guard a repository with git hooks')
    .argument(...REPO_ARGUMENT)
    .option(...JSON_FLAG)
    .action(install);
  bridge
    .command('uninstall')
    .description("remove Gatehouse's hooks from a repository")
    .argument(...REPO_ARGUMENT)
    .option(...JSON_FLAG)
    .action(uninstall);
  bridge
    .command('list')
    .description('show the guarded repositories, and whether git still runs the hooks')
    .option(...JSON_FLAG)
    .action(list);
  bridge
    .command('check')
    .description('judge and record the commits of a range, as a push would')
    .argument('<range...>', 'as git spells it, such as origin/main..HEAD')
    .option(...JSON_FLAG)
    .action(check);
  bridge
    .command('hook', { hidden: true })
    .addArgument(new Argument('<hook>').choices(GUARD_HOOKS))
    .argument('[args...]')
    .action(runHook);
}

async function install(repo: string, options: JsonOption): Promise<void> {
  const { installHooks } = await import('../bridge/hooks.ts');
  report(
    options,
    installHooks(currentHome(), repo),
    ({ repository, hooks }) =>
      `Guarding ${repository} (${hooks.join(', ')}).\nPushes are recorded. They can be stopped once a plugin is armed: ${ARM_HINT}.`,
  );
}

async function uninstall(repo: string, options: JsonOption): Promise<void> {
  const { uninstallHooks } = await import('../bridge/hooks.ts');
  report(options, uninstallHooks(currentHome(), repo), ({ repository, removed }) =>
    removed ? `Removed Gatehouse's hooks from ${repository}.` : `${repository} has no hooks of Gatehouse's.`,
  );
}

async function list(options: JsonOption): Promise<void> {
  const { listGuards } = await import('../bridge/hooks.ts');
  const row = ({ repository, hooks, guarded }: Guard): string[] => [
    repository,
    guarded
      ? hooks.join(', ')
      : 'NOT GUARDED: moved, or its hooks were displaced. Run `gatehouse bridge install` there',
  ];
  report(options, listGuards(currentHome()), (guards) => table(guards.map(row)) || 'No repository is guarded.');
}

async function check(range: string[], options: JsonOption): Promise<void> {
  const { ingressOfRange } = await import('../bridge/entrances.ts');
  const { judgeIngress } = await import('../bridge/ingress.ts');
  const ingress = ingressOfRange(range);
  const result = await judgeIngress(clientFor(await ensureService()), ingress);
  if (result.stopped) process.exitCode = EXIT.blocked;
  report(options, result, describe);
}

async function runHook(hook: GuardHook, args: string[]): Promise<void> {
  // Git takes 0 for a yes, so that is never the default.
  process.exitCode = EXIT.failed;
  try {
    const { ingressOfPush } = await import('../bridge/entrances.ts');
    const { judgeIngress } = await import('../bridge/ingress.ts');
    const ingress = await ingressOfPush(hook, args);
    const result = ingress && (await judgeIngress(clientFor(await ensureService()), ingress));
    process.exitCode = result?.stopped ? EXIT.blocked : 0;
    if (result?.stopped) note(describe(result));
  } catch (error) {
    const { reasonToRefuse } = await import('../bridge/stored-policy.ts');
    const reason = reasonToRefuse(currentHome());
    if (reason === undefined) process.exitCode = 0;
    note(
      reason === undefined
        ? `Gatehouse could not judge this push. Nothing is armed for pushes, so it goes on. ${messageOf(error)}`
        : `Gatehouse refused this push, because it could not be judged and ${reason}. ${messageOf(error)}`,
    );
  }
}

function describe({ stopped, armed, commits, files, exchanges }: IngressResult): string {
  if (stopped) return [...new Set(exchanges.flatMap(({ stopMessage }) => stopMessage ?? []))].join('\n');
  const what = `${plural(commits, 'commit')} with ${plural(files, 'file')}`;
  return armed
    ? `Not stopped: ${what}.`
    : `Recorded ${what}. Nothing can be stopped before ${ARM_HINT}; \`gatehouse log agent:bridge\` shows any verdicts.`;
}
