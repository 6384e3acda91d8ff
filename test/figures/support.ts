import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startGatehouse, type Gatehouse, type GatehouseOptions } from '../support/gatehouse.ts';
import { guardrail, saying } from '../support/judging.ts';
import { pinProbe } from '../support/probe.ts';

export async function startGuarded({ armed = false, ...options }: GatehouseOptions & { armed?: boolean } = {}) {
  const gatehouse = await startGatehouse(options);
  const probe = await pinProbe(gatehouse, { manifest: { perItem: true, guardrails: [guardrail('fruit')] }, armed });
  /** One turn whose history is these texts. Gives its exchange once every verdict is in. */
  const say = async (texts: string[], { agent = 'claude', session = 'one' } = {}) => {
    const headers = { 'x-claude-code-session-id': session };
    await gatehouse.send(saying(...texts), { path: `/${agent}/anthropic/v1/messages?beta=true`, headers });
    return gatehouse.last();
  };
  return { gatehouse, probe, say };
}

/** A text on which the probe gives this answer. */
export const answering = (answer: object, before = '') => `${before}probe:answer=${JSON.stringify(answer)}`;

export function loggedViolations({ home }: Pick<Gatehouse, 'home'>): string[] {
  const file = join(home, 'violations.log');
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
}
