import { resolve } from 'node:path';
import { judgeWith, type GuardrailSettings, type SetUp } from '../sdk/index.ts';
import { setSurroundings } from './calls/check.ts';
import { GUARDRAILS } from './guardrails/index.ts';
import { loadParser } from './shell/grammar.ts';
import { warmUp } from './warm-up.ts';

export function setUpWith(bashWasm: string): SetUp<GuardrailSettings> {
  return async (params) => {
    // `dataDir` is plugin-data/ALIAS in the home.
    const home = resolve(params.dataDir, '..', '..');
    setSurroundings({ parser: await loadParser(bashWasm), home, servicePid: process.ppid });
    const judge = await judgeWith(GUARDRAILS)(params);
    await warmUp(judge);
    return judge;
  };
}
