/** The text of the hooks. They use only git, which puts itself on a hook's PATH, and what `sh` finds without one. */

import type { Home } from '../home/paths.ts';
import { shellAssignments, shellQuoted } from '../home/scripts.ts';
import { lastingCliCommand } from '../home/self.ts';

export const GUARD_HOOKS = ['pre-receive', 'pre-push'] as const;
export type GuardHook = (typeof GUARD_HOOKS)[number];

/** How every script of ours starts, and so how it is told from the user's. */
export const SCRIPT_HEAD =
  '#!/bin/sh\n# Written by `gatehouse bridge install`. `gatehouse bridge uninstall` removes it.\n';
export const OVERLAY_FOLDER = 'gatehouse-hooks';

/** Looked up at each run, so that the user and tools such as husky can go on changing `core.hooksPath`. */
const FIND_OWN_HOOKS = `own=$(git config --type=path --get-all core.hooksPath | {
  last=$(git rev-parse --git-common-dir)/hooks
  while IFS= read -r path; do
    case $path in *[/\\\\]${OVERLAY_FOLDER}) ;; *) last=$path ;; esac
  done
  printf %s "$last"
})
`;

/** The hook, or its whole overlay: without just the one file, the user's own hook would no longer be run. */
const TO_DELETE = `"\${0%[/\\\\]${OVERLAY_FOLDER}/*}"`;

/** Judges the push, and that is all. */
export function guardScript(home: Home, hook: GuardHook): string {
  return `${SCRIPT_HEAD}${defineJudge(home, hook)}judge "$@"\n`;
}

/** Judges the push, then runs the user's hook where it lies. Ours goes first, since theirs may upload, as Git LFS does. */
export function guardAndForwardScript(home: Home, hook: GuardHook): string {
  return `${SCRIPT_HEAD}${defineJudge(home, hook)}# The dot keeps the last line break.
updates=$(command -p cat && echo .) || exit
printf %s "\${updates%.}" | judge "$@" || exit
${findOwnHook(hook)}printf %s "\${updates%.}" | "$own/${hook}" "$@"
`;
}

export function forwardScript(hook: string): string {
  return `${SCRIPT_HEAD}${findOwnHook(hook)}exec "$own/${hook}" "$@"\n`;
}

function findOwnHook(hook: string): string {
  return `${FIND_OWN_HOOKS}[ -f "$own/${hook}" ] && [ -x "$own/${hook}" ] || exit 0\n`;
}

function defineJudge(home: Home, hook: GuardHook): string {
  const port = process.env['GATEHOUSE_PORT'];
  const { words, env, files } = lastingCliCommand();
  const variables = shellAssignments({ GATEHOUSE_HOME: home.root, ...(port && { GATEHOUSE_PORT: port }), ...env });
  return `judge() {
  set -- ${words.map(shellQuoted).join(' ')} bridge hook -- ${hook} "$@"
  for part in ${files.map(shellQuoted).join(' ')}; do
    [ -f "$part" ] && continue
    printf 'Gatehouse guards this repository, but %s is gone, so the push is refused.\\n' "$part" >&2
    printf 'Run \`gatehouse bridge install\` here again, or delete %s.\\n' ${TO_DELETE} >&2
    return 1
  done
  ${variables.join(' ')} "$@"
}
`;
}
