// The tools that Gatehouse is measured beside. Each function installs its peer on first use.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { say, SetUpError } from '../scripts/set-up/basics.ts';
import { installDependencies } from '../scripts/set-up/checkout.ts';
import { startPeer, type Entrant } from './contestant.ts';

export const MITMPROXY = 'mitmproxy 12.2.1';

function condaProgram(name: string, version: string, program: string, versionFlag: string): string {
  const folder = join(process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'), 'gatehouse', `${name}-${version}`);
  const path = join(folder, program);
  if (spawnSync(path, [versionFlag]).status === 0) return path;

  say(`Installing ${name} ${version} from conda-forge into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  const args = ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', `${name}=${version}`];
  if (spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] }).status === 0) return path;
  throw new SetUpError(`Could not install ${name}. Check that micromamba is on the PATH, or pass --no-peers.`);
}

/** The fastest recorder. It judges nothing. */
export function mitmproxy(): Entrant {
  const mitmdump = condaProgram('mitmproxy', '12.2.1', 'bin/mitmdump', '--version');
  return async ({ upstream, folder, signal }) => {
    const flows = join(folder, 'flows');
    const args = ['-q', '--listen-host', '127.0.0.1', '--mode', `reverse:${upstream}`, '--set', `confdir=${folder}`];
    const peer = await startPeer(MITMPROXY, signal, (port) =>
      spawn(mitmdump, [...args, '-w', flows, '-p', String(port)], { stdio: ['ignore', 2, 2] }),
    );
    return {
      ...peer,
      bytesOnDisk: () => statSync(flows).size,
      async finish(_exchanges, turns = []): Promise<void> {
        await peer.finish();
        const stored = turns.length > 0 ? readFileSync(flows) : Buffer.alloc(0);
        let from = 0;
        for (const { request } of turns) {
          const at = stored.indexOf(request, from);
          assert.ok(at >= 0, 'mitmproxy did not store every request');
          from = at + request.length;
        }
      },
    };
  };
}

/** The floor: it records nothing and judges nothing. */
export function nginx(): Entrant {
  const program = condaProgram('nginx', '1.31.1', 'bin/nginx', '-v');
  return ({ upstream, folder, signal }) =>
    startPeer('nginx 1.31.1', signal, (port) => {
      const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
        (kind) => `${kind}_temp_path ${folder};`,
      );
      // As root it looks for a group "nobody", which Debian lacks.
      const user = process.getuid?.() === 0 ? 'user root root;' : '';
      const config = `${user} daemon off; master_process off; pid ${folder}/pid; events {}
        http {
          access_log off; ${temporary.join(' ')}
          client_max_body_size 0; client_body_buffer_size 16m;
          upstream provider { server ${new URL(upstream).host}; keepalive 16; }
          server {
            listen 127.0.0.1:${port};
            location / { proxy_pass http://provider; proxy_http_version 1.1; proxy_set_header Connection ""; proxy_buffering off; }
          }
        }`;
      writeFileSync(join(folder, 'nginx.conf'), config);
      return spawn(program, ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { stdio: ['ignore', 2, 2] });
    });
}

/** A guardrail gateway, with one regular expression on the input. It records nothing, and listens on every interface. */
export async function portkey(): Promise<Entrant> {
  const installed = join(import.meta.dirname, 'portkey');
  await installDependencies(installed);
  const server = join(installed, 'node_modules', '@portkey-ai', 'gateway', 'build', 'start-server.js');
  return async ({ upstream, signal }) => {
    const guardrail = {
      'default.regexMatch': { rule: 'a phrase that the workload never says', not: true },
      deny: true,
    };
    const config = {
      provider: 'anthropic',
      api_key: 'dummy',
      custom_host: `${upstream}/v1`,
      input_guardrails: [guardrail],
    };
    const peer = await startPeer('Portkey 1.15.2, one regex', signal, (port) =>
      spawn(process.execPath, [server, `--port=${port}`, '--headless'], { env: {}, stdio: ['ignore', 'ignore', 2] }),
    );
    return { ...peer, rewrites: true, headers: { 'x-portkey-config': JSON.stringify(config) } };
  };
}
