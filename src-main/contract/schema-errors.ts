import type { ZodError } from 'zod';

const SHOWN = 5;

/** Names each field that is wrong, and how, on one line. */
export function describeIssues({ issues }: ZodError): string {
  return issues
    .slice(0, SHOWN)
    .map(({ path, message }) => {
      const plain = message
        .replace(/^Invalid (input|option): /, '')
        .replace(/^expected (\w+), received undefined$/, 'missing; expected $1');
      return path.length > 0 ? `${path.join('.')}: ${plain}` : plain;
    })
    .join('; ');
}
