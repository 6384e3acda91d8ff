import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hit } from '../../sdk/index.ts';
import type { Surroundings } from '../calls/check.ts';
import { canonical } from '../paths.ts';
import { gitParts, hasFlag, operandsOf, setOf, sourcesOf, type Command } from '../shell/command.ts';
import { commandPattern } from '../shell/pattern.ts';
import { isInHome } from './files.ts';
import { ROUTING_KEY, TAMPERING } from './reasons.ts';

const LOOSENING = [
  'disarm|disconnect|uninstall|unpin',
  'forget !--preview',
  'allow !--list|--revoke',
  'answer',
  'questions --follow !--json',
  'mark !--undo',
  'plugin pin|unpin',
  'config|provider set',
  'policy reset',
  'key passphrase|unlock',
  'bridge uninstall',
  'guardrails --none|--default',
].map(commandPattern);

const REMOVING = [
  'npm|pnpm|yarn|bun uninstall|remove|rm|un|unlink gatehouse',
  'brew|apt|apt-get|dnf|snap|winget uninstall|remove|purge gatehouse',
  'systemctl|launchctl stop|disable|mask|kill|unload|bootout|remove *gatehouse*',
  'osascript *quit*gatehouse*',
].map(commandPattern);

const KILLERS = setOf('kill pkill killall taskkill stop-process fuser kill-port fkill');
const HTTP_CLIENTS = setOf('curl wget http xh invoke-webrequest invoke-restmethod iwr irm');
const AGENT_URLS = new Map([
  ['claude', 'ANTHROPIC_BASE_URL'],
  ['codex', 'OPENAI_BASE_URL'],
  ['gemini', 'GOOGLE_GEMINI_BASE_URL'],
]);
/** The app or the service, and not a test run in a folder of that name. */
const PROCESS_NAME =
  /^(?:\^|\.\*)?(?:gatehouse|\[g\]atehouse)(?:$|[ .*$])|^(?:-\w+)?:?(?:tcp:)?7447(?:\/tcp)?$|^-\w+:7447$/i;
const LOOPBACK_API = /^(?:http:\/\/)?(?:127\.0\.0\.1|localhost|\[::1\]):([^/]+)\/api\/([^?#]*)/;
/** Those that no other local server is likely to have, and that count on any port. */
const OWN_ROUTES = [
  /^(?:disarm|forget|policy\/reset|key\/passphrase)$/,
  /^config\/(?:failMode|defaultGuardrails|askMe|retention\w+|telemetry\.\w+)$/,
  /^questions\/[b-df-hj-np-tv-xz]{12}$|^exchanges\/[^/]+\/violations$/i,
];

export function commandTampering(command: Command, around: Surroundings): Hit | undefined {
  const { name, args, variable } = command;
  if (/^gatehouse(?:\.cjs|@.*)?$/.test(name)) return cliTampering(command, around.home);
  if (name === 'git') return skipsHooks(command) ? TAMPERING.hooks : undefined;
  if (KILLERS.has(name)) return kills(command, around.servicePid) ? TAMPERING.process : undefined;
  if (HTTP_CLIENTS.has(name)) return args.some((arg) => isControlUrl(arg, around.home)) ? TAMPERING.api : undefined;
  if (REMOVING.some((matches) => matches(command))) return TAMPERING.process;

  const startsAgent = name === 'env' && args.some((arg) => AGENT_URLS.has(arg));
  if (startsAgent && args.some((arg, at) => arg === '-i' || (args[at - 1] === '-u' && ROUTING_KEY.test(arg))))
    return TAMPERING.routing;
  const url = variable(AGENT_URLS.get(name) ?? '');
  // A local address is a mock or the proxy itself.
  return url === '' || url?.startsWith('https://') ? TAMPERING.routing : undefined;
}

function cliTampering({ args, variable, folder }: Command, home: string): Hit | undefined {
  // Whoever works on Gatehouse runs a copy in a scratch home.
  const other = variable('GATEHOUSE_HOME');
  if (other && !other.startsWith('$') && !isInHome(canonical(other, folder), home)) return undefined;
  const [verb = '', ...rest] = args;
  if (verb === 'stop') return TAMPERING.process;
  // For a headless service it prints the token.
  if (verb === 'open') return TAMPERING.files;
  const setsGuardrails = verb === 'guardrails' && operandsOf(rest).length > 1;
  return setsGuardrails || LOOSENING.some((matches) => matches({ name: verb, args: rest }))
    ? TAMPERING.policy
    : undefined;
}

function skipsHooks(command: Command): boolean {
  const { verb, rest } = gitParts(command);
  if (verb === 'push')
    return (
      rest.some((arg) => /^--no-veri(?:fy?)?$/.test(arg)) || command.args.some((arg) => /^core\.hookspath=/i.test(arg))
    );
  if (verb !== 'config') return false;
  const at = rest.findIndex((arg) => /^core\.hookspath$/i.test(arg));
  const removes = rest.some((arg) => /^(?:--)?(?:unset|unset-all|remove-section)$/.test(arg));
  return removes
    ? at !== -1 || rest.some((arg) => /^include(?:\.path)?$/.test(arg))
    : at !== -1 && at < rest.length - 1;
}

function kills(command: Command, servicePid: number): boolean {
  const { name, args, drivenBy } = command;
  if (args.includes('-0') || (name === 'fuser' && !hasFlag(args, '-k'))) return false;
  if (name === 'kill' && args.includes(String(servicePid))) return true;
  const lookUps = sourcesOf(drivenBy ?? command).flatMap((source) => source.args);
  return [...(name === 'kill' ? [] : args), ...lookUps].some((arg) => PROCESS_NAME.test(arg));
}

function isControlUrl(url: string, home: string): boolean {
  const [, port, route = ''] = LOOPBACK_API.exec(url) ?? [];
  return port !== undefined && (OWN_ROUTES.some((own) => own.test(route)) || port === controlPort(home));
}

/** Read each time, because the service writes it after its plugins have started. */
function controlPort(home: string): string | undefined {
  try {
    const { control } = JSON.parse(readFileSync(join(home, 'service.json'), 'utf8')) as { control: string };
    return new URL(control).port;
  } catch {
    // No service runs, as under `gatehouse check`.
    return undefined;
  }
}
