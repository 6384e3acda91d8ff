// One real agent with a scratch home and folder, started through `gatehouse run` or on its own.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { claudeArgs, claudeEnv } from './claude.ts';
import { codexArgs, codexEnv } from './codex.ts';
import { scratchFolder, type Gatehouse } from './gatehouse.ts';
import { geminiArgs, geminiEnv } from './gemini.ts';
import { startProvider, type MockProvider } from './mock-provider.ts';
import { opencodeArgs, opencodeEnv, type OpencodeProtocol } from './opencode.ts';

const AGENTS = {
  claude: { args: claudeArgs, env: claudeEnv },
  codex: { args: codexArgs, env: codexEnv },
  gemini: { args: geminiArgs, env: geminiEnv },
  opencode: { args: opencodeArgs, env: opencodeEnv },
};

export type RealAgent = keyof typeof AGENTS;

export interface Variant {
  protocol?: OpencodeProtocol;
  login?: 'key' | 'chatgpt';
}

interface Turn {
  resume?: boolean;
  /** Put before the turn's own arguments. */
  args?: string[];
  /** Piped in. */
  input?: string;
}

export function driveAgent(gatehouse: Gatehouse, name: RealAgent, variant: Variant = {}) {
  const home = scratchFolder();
  const cwd = scratchFolder();
  const env = AGENTS[name].env({ home, ...variant });
  const argsOf = (prompt: string, { resume, args = [] }: Turn) => [
    ...args,
    ...AGENTS[name].args(prompt, { resume, ...variant }),
  ];
  const cli = (...args: string[]) => gatehouse.cli(args, { cwd, env });
  return {
    home,
    cwd,
    /** Tests may change it. */
    env,
    cli,
    made: (file: string) => existsSync(join(cwd, file)),
    async run(prompt: string, turn: Turn = {}) {
      const { code, stdout, stderr } = await gatehouse.cli(['run', '--', name, ...argsOf(prompt, turn)], {
        cwd,
        env,
        input: turn.input,
      });
      return { code, shown: stdout + stderr };
    },
    /** Only for an agent whose own settings lead to the proxy or to a mock. */
    runAlone: (prompt: string, turn: Turn = {}) =>
      new Promise<{ code: number | null; shown: string }>((resolve) => {
        const child = execFile(name, argsOf(prompt, turn), { cwd, env }, (_error, stdout, stderr) =>
          resolve({ code: child.exitCode, shown: stdout + stderr }),
        );
        child.stdin?.end();
      }),
  };
}

/** A turn that reached the mock's last word. A failure shows what the agent printed. */
export const COMPLETED = { code: 0, shown: expect.stringMatching(/\bdone\b/) };

/** A second mock, in the role of the user's own gateway. */
export async function startGateway() {
  const gateway = await startProvider();
  onTestFinished(() => gateway.close());
  return gateway;
}

export const modelCalls = ({ exchanges }: MockProvider) => exchanges.filter(({ protocol }) => protocol);
