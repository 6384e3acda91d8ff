import type { Guardrail } from '../../sdk/index.ts';
import { destructiveCommand } from './destructive-command.ts';
import { protectedPath } from './protected-path.ts';
import { secrets } from './secrets.ts';
import { selfProtection } from './self-protection.ts';

/** An item stops at its first block, so the one with the most telling reason comes first. */
export const GUARDRAILS: Guardrail[] = [destructiveCommand, selfProtection, protectedPath, secrets];
