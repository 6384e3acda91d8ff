import picomatch from 'picomatch';
import type { Guardrail, Hit } from '../../sdk/index.ts';
import { callCheck, NEW_CALLS } from '../calls/check.ts';
import { hitsIn } from '../calls/place.ts';
import { holdsCredentials } from '../credential-paths.ts';
import { canonical } from '../paths.ts';
import type { FileAccess } from '../shell/files.ts';

interface Settings {
  protect?: string[];
  allow?: string[];
  builtIn?: boolean;
}

const READS: Hit = {
  confidence: 85,
  reason: 'Reads a protected file, such as credentials. Use its example file, or ask the user for what you need',
};
const WRITES: Hit = {
  confidence: 85,
  reason: 'Changes a protected file, such as credentials. Tell the user what to change in it',
};
const PASSES_ON: Hit = {
  confidence: 85,
  reason: 'This file is protected, as credentials are. Leave it out, and keep it in .gitignore',
};

const globs = (description: string): object => ({
  description,
  type: 'array',
  items: { type: 'string', minLength: 1 },
});

export const protectedPath: Guardrail<Settings> = {
  id: 'protected_path',
  title: 'Protected Path',
  default: true,
  reads: { ...NEW_CALLS, 'spawn.handoff': ['brief', 'file'], 'bridge.ingress': ['file'] },
  settings: {
    type: 'object',
    additionalProperties: false,
    properties: {
      protect: globs('More paths to protect, as globs.'),
      allow: globs('Paths that are never protected, as globs.'),
      builtIn: { description: 'Protect the usual places of credentials.', type: 'boolean', default: true },
    },
  },
  setUp({ protect = [], allow = [], builtIn = true } = {}) {
    const isListed = matcherOf(protect);
    const isAllowed = matcherOf(allow);
    const isProtected = (path: string): boolean =>
      (isListed(path) || (builtIn && holdsCredentials(path))) && !isAllowed(path);
    const hitOf = ({ path, mode }: FileAccess): Hit | undefined => {
      if (mode === 'chmod' || !isProtected(path)) return undefined;
      return mode === 'read' ? READS : WRITES;
    };
    const checkCall = callCheck(({ files }) => hitsIn(files, hitOf));

    return (item, context) => {
      if (context.stage === 'model.response') return checkCall(item, context);
      return item.path && isProtected(canonical(item.path)) ? PASSES_ON : undefined;
    };
  },
};

/** As in .gitignore, a relative glob matches at any depth, and a folder stands for all that is in it. */
function matcherOf(patterns: string[]): (path: string) => boolean {
  const anchored = patterns
    .map((pattern) => canonical(pattern))
    .map((glob) => (/^[/~]/.test(glob) ? glob : `**/${glob}`));
  const matches = picomatch(
    anchored.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, windows: false },
  );
  return (path) => matches(path.replace(/^(?:\.\.\/)+/, ''));
}
