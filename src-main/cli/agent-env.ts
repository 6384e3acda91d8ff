import { join } from 'node:path';
import { launcherFor } from '../agents/registry.ts';
import { providerFor } from '../agents/upstream-choice.ts';
import { writePrivate } from '../home/files.ts';
import { currentHome } from '../home/paths.ts';
import { shellQuoted } from '../home/scripts.ts';
import type { EnvOptions } from './agent-commands.ts';
import { ensureService } from './autostart.ts';
import { clientFor } from './connect.ts';
import { note, report } from './output.ts';

const SYNTAX = {
  sh: { assign: 'export ', quote: shellQuoted },
  powershell: { assign: '$env:', quote: (text: string): string => `'${text.replace(/['‘-‛]/g, '$&$&')}'` },
};

/** What `run` would set, without tying it to one launch. */
export async function printEnv(agent: string, options: EnvOptions): Promise<void> {
  const endpoints = await ensureService();
  const chooser = { client: clientFor(endpoints), proxy: endpoints.proxy, note };
  const launch = await launcherFor(agent)({
    args: [],
    env: process.env,
    folder: process.cwd(),
    routeTo: async (provider, customUrl) =>
      `${chooser.proxy}/${agent}/${await providerFor(chooser, provider, customUrl)}`,
    onWait: note,
    scratchFile: (name, content) => {
      const path = join(currentHome().agents, name);
      writePrivate(path, content);
      return path;
    },
  });

  const { assign, quote } = SYNTAX[options.shell];
  report(options, launch, ({ env }) =>
    Object.entries(env)
      .map(([name, value]) => `${assign}${name}=${quote(value)}`)
      .join('\n'),
  );
  if (launch.args.length > 0 && !options.json) {
    const why = agent === 'codex' ? 'Variables do NOT route codex' : 'A settings file can override these';
    note(`${why}. Start it as:\n  ${[agent, ...launch.args.map(quote)].join(' ')}`);
  }
}
