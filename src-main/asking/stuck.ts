import type { StuckSession } from '../contract/asking.ts';
import type { Policy } from '../contract/policy.ts';
import { guardrailsFor } from '../policy/guardrails.ts';
import type { Cause, LastStop } from '../record/last-stops.ts';

/** Those of the stops that this policy would make again. */
export function stuckSessions(stops: readonly LastStop[], policy: Policy): StuckSession[] {
  return stops.flatMap((stop) => {
    const standing = stop.causes.filter((cause) => stillStops(cause, stop.agent, policy));
    if (standing.length === 0) return [];
    const causes = standing.map(({ item, plugin, guardrail, reason }) => ({ item, plugin, guardrail, reason }));
    return { ...stop, causes, allowable: !standing.some(({ empty }) => empty) };
  });
}

function stillStops({ plugin, guardrail, fingerprint, oversized }: Cause, agent: string, policy: Policy): boolean {
  const pin = policy.plugins.find(({ alias }) => alias === plugin);
  if (!pin?.armed.includes('model.request') || (oversized && policy.failMode === 'open')) return false;
  const { running } = guardrailsFor(policy, pin, agent);
  const declared = pin.manifest.guardrails;
  const own = declared.filter(({ id }) => id === guardrail);
  // A finding that names none of the plugin's guardrails may have come from any.
  const suspects = own.length > 0 ? own : declared;
  if (suspects.length > 0 && !suspects.some((each) => running.includes(each))) return false;
  return !policy.exceptions.some(
    (each) => each.agent === agent && each.plugin === plugin && each.fingerprint === fingerprint,
  );
}
