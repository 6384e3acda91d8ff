import { plural } from './amounts.ts';

export const EXPORT_FORMATS = ['bundle', 'html', 'har', 'jsonl'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXTENSIONS: Record<ExportFormat, string> = {
  bundle: '.gatehouse',
  html: '.html',
  har: '.har',
  jsonl: '.jsonl',
};

/** Where the control port gives out an export, once, without the token. */
export const DOWNLOAD_PATH = '/download/';

export interface ExportRequest {
  filter: string;
  format: ExportFormat;
}

export interface ExportPreview {
  exchanges: number;
  sessions: number;
  /** A name for the file, without its extension. */
  name: string;
  /** How many of the exchanges each guardrail found something in, whether it was armed or not. */
  findings: { guardrail: string; exchanges: number }[];
  /** Exchanges that no plugin has cleared or flagged. */
  unjudged: number;
  /** The fingerprint of the key that signs a bundle. */
  signer: string;
}

export interface BundleFacts {
  /** The fingerprint of the key. Anyone can make a key, so it means something only once it is compared. */
  signer: string;
  created: string;
  /** `session` is all that the record had of one. A `selection` is what some other filter matched. */
  scope: 'session' | 'selection';
  exchanges: number;
  sessions: number;
  entries: number;
  /** Requests and replies from which something was erased before the export. */
  erased: number;
  /** What the record itself lost at the time. They are no sign of tampering with the bundle. */
  gaps: string[];
}

export type BundleVerification =
  | ({ ok: true; signerExpected: boolean } & BundleFacts)
  /** `problem` is the first thing that is wrong, as a clause. */
  | { ok: false; problem: string };

export function findingsWarning({ findings }: ExportPreview): string | undefined {
  const each = findings.map(({ guardrail, exchanges }) => `${guardrail} in ${plural(exchanges, 'exchange')}`);
  return each.length === 0 ? undefined : `It holds known findings, and nothing is redacted: ${each.join(', ')}.`;
}

/** The verdict in a sentence, and then what to know about it. */
export function describeBundle(bundle: BundleVerification): string[] {
  if (!bundle.ok) return [`The bundle does not verify: ${bundle.problem}.`];
  const { exchanges, sessions, scope, created, signer, signerExpected, erased, gaps } = bundle;
  const source = scope === 'session' ? 'all of one session' : `a selection from ${plural(sessions, 'session')}`;
  return [
    `The bundle is as it was signed: ${plural(exchanges, 'exchange')}, ${source} as of ${created}.`,
    signerExpected
      ? `Signed with the expected key, ${signer}.`
      : `Signed with the key ${signer}. Anyone can make a key: compare this with the sender's \`gatehouse fingerprint\`.`,
    ...(erased > 0 ? [`Erased before the export: ${plural(erased, 'piece')}.`] : []),
    ...gaps.map((gap) => `Gap: ${gap}.`),
  ];
}
