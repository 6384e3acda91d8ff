import { existsSync } from 'node:fs';
import type { Verification } from '../contract/api.ts';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import type { Home } from '../home/paths.ts';
import { PinStore } from '../plugin-host/pins.ts';
import { readActs } from '../policy/acts.ts';
import { Secrets } from '../policy/secrets.ts';
import { verifyRecord, type OnProgress } from '../record/verify.ts';
import { readKeyFile } from '../signing/key-file.ts';

/** Checks the record, the acts and the pins in force, from their files alone. */
export async function verifyHome(home: Home, onProgress?: OnProgress): Promise<Verification> {
  if (!existsSync(home.root)) {
    throw new GatehouseError(
      'not_found',
      `There is nothing to verify: ${home.root} does not exist. Check GATEHOUSE_HOME.`,
    );
  }
  const record = verifyRecord(home, onProgress);
  const problems = record.problems.map((problem) => `Record: ${problem}.`);
  const { acts, policy, problem } = readActs(home.acts, readKeyFile(home.actKey)?.publicKey, record.act);
  if (problem !== null) problems.push(`Acts: ${problem}.`);

  const plugins = policy?.plugins ?? [];
  for (const { alias, digest, settings } of plugins) {
    const broken = (await new PinStore(home.pins).problemWith(digest)) ?? secretsProblem(home, settings);
    if (broken !== undefined) problems.push(`Pin ${alias}: ${broken}.`);
  }
  return {
    ok: problems.length === 0,
    acts: acts.length,
    pins: plugins.length,
    entries: record.entries,
    problems,
    gaps: record.gaps,
  };
}

function secretsProblem(home: Home, settings: Record<string, unknown>): string | undefined {
  try {
    new Secrets(home.secrets).reveal(settings);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
