import type { Hit } from '../../sdk/index.ts';
import type { PlacedHit } from '../calls/place.ts';
import { canonical } from '../paths.ts';
import { afterOptions, hasFlag, setOf, sourcesOf, type Command } from '../shell/command.ts';
import { filesOf } from '../shell/files.ts';
import { codeOf, INTERPRETER } from '../shell/inline-code.ts';
import { outputOf } from '../shell/output.ts';
import { scriptOption, SHELLS } from '../shell/wrappers.ts';
import { HARM } from './harm.ts';

const FETCHERS = setOf(
  'curl wget fetch http https xh nc ncat netcat socat iwr irm invoke-webrequest invoke-restmethod',
);
const DECODERS = setOf('base64 base32 xxd openssl gunzip zcat uudecode');
const EVALUATORS = setOf('eval source . iex invoke-expression pwsh powershell');

export function downloadHarm(command: Command): Hit | undefined {
  const { name, args, redirects } = command;
  const isRemoteShell = SHELLS.has(name) && redirects.some(({ path }) => /^\/dev\/(?:tcp|udp)\//.test(path));
  if (isRemoteShell || (/^(?:nc|ncat|netcat)$/.test(name) && args.includes('-e'))) return HARM.download;
  if (!runsItsInput(command)) return undefined;
  const sources = sourcesOf(command);
  if (sources.some((source) => FETCHERS.has(source.name))) return HARM.download;
  return sources.some((source) => DECODERS.has(source.name) && outputOf(source) === undefined)
    ? HARM.hidden
    : undefined;
}

/** Saving a script and running it in one call leaves nobody the time to read it. */
export function savedDownloadHarm(commands: Command[]): PlacedHit | undefined {
  const saved = new Set<string>();
  for (const command of commands) {
    const { name, args, folder } = command;
    if (SHELLS.has(name) && args[0] !== '-n' && saved.has(canonical(afterOptions(args)[0] ?? '', folder)))
      return { ...HARM.download, place: command.place };
    if (FETCHERS.has(name)) for (const { path, mode } of filesOf(command)) if (mode === 'write') saved.add(path);
  }
  return undefined;
}

/** Not so for `python -m json.tool` or `bash report.sh`, where the input is data. */
function runsItsInput(command: Command): boolean {
  const { name, args, isComputed } = command;
  if (isComputed) return true;
  const isShell = SHELLS.has(name);
  if (!isShell && !EVALUATORS.has(name) && !INTERPRETER.test(name)) return false;
  if (isShell && hasFlag(args.slice(0, 1), '-n')) return false;
  if (name.startsWith('python') && args[0]?.startsWith('-m')) return false;
  const code = isShell ? scriptOption(args) : INTERPRETER.test(name) ? codeOf(command) : undefined;
  if (code !== undefined) return code.startsWith('$(…)');
  const [script = '-'] = args[0] === '-' ? args : afterOptions(args);
  return /^(?:-|\/dev\/stdin|\$\(…\))$/.test(script) || (isShell && hasFlag(args, '-s'));
}
