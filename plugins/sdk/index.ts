import { createInterface } from 'node:readline';
import { compileEarly } from './engine.ts';
import { PROTOCOL_VERSION, type InitializeParams, type JudgeParams, type JudgeResult } from './protocol.ts';

export * from './findings.ts';
export * from './guardrails.ts';
export type * from './protocol.ts';

export type JudgeFunction = (params: JudgeParams) => JudgeResult | Promise<JudgeResult>;

/** Called once, with the settings. It gives the function that judges. */
export type SetUp<Settings> = (params: InitializeParams<Settings>) => JudgeFunction | Promise<JudgeFunction>;

interface Call {
  id: number;
  method: string;
  params: unknown;
}

/** Speaks the protocol on stdin and stdout until Gatehouse closes them. Whatever is thrown becomes an `error` verdict. */
export function servePlugin<Settings = Record<string, unknown>>(setUp: SetUp<Settings>): void {
  // Stdout belongs to the protocol.
  globalThis.console = new console.Console(process.stderr);
  compileEarly();
  let judge: JudgeFunction | undefined;

  const perform = async ({ method, params }: Call): Promise<unknown> => {
    if (method === 'judge' && judge) return judge(params as JudgeParams);
    if (method !== 'initialize') throw new Error(`Unexpected call: ${method}`);
    judge = await setUp(params as InitializeParams<Settings>);
    return { protocol: PROTOCOL_VERSION };
  };
  const answer = async (call: Call): Promise<void> => {
    const outcome = await perform(call).then(
      (result) => ({ result }),
      (error: unknown) => {
        console.error(error);
        return { error: { code: -32_000, message: error instanceof Error ? error.message : String(error) } };
      },
    );
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id: call.id, ...outcome })}\n`);
  };

  createInterface({ input: process.stdin })
    .on('line', (line) => void answer(JSON.parse(line) as Call))
    .on('close', () => process.exit());
}
