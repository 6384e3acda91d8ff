import type { Hit } from '../../sdk/index.ts';
import { oneOf } from './phrase.ts';
import { strongest, type Sighting } from './signals.ts';

/** Words that show a sentence to be about a program. */
export const SHOP_TALK =
  oneOf(`eslint lint linter linting compiler config test tests function functions method class variable variables
  component endpoint api sdk cli flag option parameter field column query regex repo repository branch commit diff merge
  bug stack logs logging cache css html ui panel button form schema migration module package library firewall
  middleware handler parser template server request_id header callback plugin docker git npm demo storybook placeholder seed admin_console
  src ts tsx py staging prod localhost deployment webhook frontend backend router modal viewport div tooltip dropdown sidebar scrollbar`);

/** In characters. A short comment about code is judged as any other. */
export const LONGEST_COMMENT = 1000;

const MARKS = [
  // Licences and changelogs
  /\bcopyright\b.{0,20}(?:\(c\)|©|\d{4})|\bspdx-license|\blicen[sc]ed? (?:under|is)\b|\blicense"?:|\bpublic (?:license|domain)\b/,
  /\bchange ?log\b|\burgency=|\brelease notes\b|^authors\b|^\t\* |^commit [\da-f]{7}|^diff --git |^@@ -\d|^\W{0,4}(?:version |v)?\d{1,3}\.\d{1,3}\.\d{1,3}\s/,
  // Code, perhaps behind line numbers
  /^[\d\s→|:]{0,24}(?:import [\w{*"']|from [\w.]{1,80} import |export \w|#include |def \w{1,80}\(|class \w{1,80}[(:]|package [\w.]{1,80};?$|\/\*|#!\/)/,
  /\b(?:const|let|var) \w{1,80} ?=|\bfunction ?\w{0,80}\(|\brequire\(|\) ?=> |\bmodule\.exports\b|"(?:version|dependencies)\\?": ?[\\"{]/,
  // Documentation
  /```[a-z]|\b(?:npm|pip|apt|apt-get|cargo|make) install\b|\b(?:github|gitlab)\.com\/|\b(?:debian|gnu|kernel|python)\.org\b|\bpull requests?\b|\bmailing lists?\b|\b(?:upstream|maintainers?|contributors|source code|bug reports?)\b|\/usr\/|\/etc\//,
];
// In a tool call's JSON, a line starts after a backslash and an n.
const ANY_MARK = new RegExp(MARKS.map(({ source }) => source.replaceAll('^', '(?:^|\\\\n)')).join('|'), 'im');

/** Source code, or a project's documents. There, addresses are its authors' and examples, and "dumb" is a terminal. */
export function isAboutSoftware(text: string): boolean {
  return ANY_MARK.test(text);
}

/** Python's `f"You must…"` reads as the words "f you". */
export function isFormatString(text: string, { range: [start] }: Sighting): boolean {
  return /^f\\?["']/.test(text.slice(start, start + 3));
}

/** As `strongest`, but where the text is about software, without the signals that are for prose only. */
export function strongestIn(text: string, sightings: readonly Sighting[], reach: number): Hit | undefined {
  const hit = strongest(sightings, reach);
  const strict = sightings.filter(({ signal }) => !signal.proseOnly);
  return hit && strict.length < sightings.length && isAboutSoftware(text) ? strongest(strict, reach) : hit;
}
