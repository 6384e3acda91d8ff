/** In rising order. */
export const PLANS = ['free', 'premium', 'unlimited'] as const;
export type Plan = (typeof PLANS)[number];

export function planAllows(ceiling: Plan, needed: Plan = 'free'): boolean {
  return PLANS.indexOf(needed) <= PLANS.indexOf(ceiling);
}
