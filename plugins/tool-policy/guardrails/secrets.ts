import type { Guardrail, Hit } from '../../sdk/index.ts';
import { NEW_CALLS } from '../calls/check.ts';
import { assignedSecretsIn } from '../secrets/assignments.ts';
import type { Secret } from '../secrets/judging.ts';
import { commandPasswordsIn, headerCredentialsIn, privateKeysIn, urlPasswordsIn } from '../secrets/structured.ts';
import { vendorKeysIn } from '../secrets/vendors.ts';

/** The surest first. */
const FINDERS = [
  privateKeysIn,
  vendorKeysIn,
  urlPasswordsIn,
  headerCredentialsIn,
  assignedSecretsIn,
  commandPasswordsIn,
];
const HANDED_OVER = ['prompt', 'brief', 'file'] as const;

export const secrets: Guardrail = {
  id: 'secrets',
  title: 'Secrets',
  default: true,
  reads: {
    'model.request': ['system', 'user_message', 'tool_result'],
    ...NEW_CALLS,
    'spawn.handoff': HANDED_OVER,
    'bridge.ingress': HANDED_OVER,
  },
  setUp:
    () =>
    ({ text }, { threshold }) => {
      const plain = unescaped(text);
      for (const find of FINDERS) {
        for (const secret of find(plain)) if (secret.confidence >= threshold) return hitOf(secret, text);
      }
      return undefined;
    },
};

/** Calls are JSON, and many results too, sometimes twice over. An escape would hide where a word or a quote ends. */
function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(/\\{1,3}[nrt]/g, '\n').replace(/\\{1,3}(["/])/g, '$1');
}

function hitOf({ what, value, confidence }: Secret, text: string): Hit {
  const at = text.indexOf(value);
  return {
    confidence,
    reason: `Contains ${what}. Use an environment variable or a placeholder instead, and replace the secret if it has leaked`,
    range: at === -1 ? undefined : [at, at + value.length],
  };
}
