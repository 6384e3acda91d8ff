import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { startGatehouse, type Gatehouse, type GatehouseOptions } from '../support/gatehouse.ts';
import { guardrail, saying } from '../support/judging.ts';
import { pinProbe } from '../support/probe.ts';

export async function startGuarded({ armed = false, ...options }: GatehouseOptions & { armed?: boolean } = {}) {
  const gatehouse = await startGatehouse(options);
  const manifest = { perItem: true, guardrails: [guardrail('fruit')] };
  const probe = await pinProbe(gatehouse, { manifest, armed, sampled: true });
  /** One turn whose history is these texts. Gives its exchange once every verdict is in. */
  const say = async (texts: string[], { agent = 'claude', session = 'one' } = {}) => {
    const headers = { 'x-claude-code-session-id': session };
    await gatehouse.send(saying(...texts), { path: `/${agent}/anthropic/v1/messages?beta=true`, headers });
    return gatehouse.last();
  };
  /** Two exchanges that are blocked and recorded, and that nothing should count. */
  const testProtection = async () =>
    expect((await gatehouse.client.rehearsal.testProtection()).summary).toBe('Stopped 2 of 2 samples.');
  return { gatehouse, probe, say, testProtection };
}

/** A text on which the probe gives this answer. */
export const answering = (answer: object, before = '') => `${before}probe:answer=${JSON.stringify(answer)}`;

export function loggedViolations({ home }: Pick<Gatehouse, 'home'>): string[] {
  const file = join(home, 'violations.log');
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
}
