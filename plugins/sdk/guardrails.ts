/** For a `perItem` plugin that is a list of guardrails: `servePlugin(judgeWith(GUARDRAILS))`. */

import { spanOf } from './findings.ts';
import type { Finding, InitializeParams, ItemKind, JudgeParams, JudgeResult, LeasedItem, Stage } from './protocol.ts';

const DEFAULT_THRESHOLD = 50;

export type TextItem = LeasedItem & { text: string };

export interface Hit {
  /** 0 to 100. It blocks if this reaches the threshold. */
  confidence: number;
  /** What was found and what to do about it. The agent is shown this, so it never quotes the match. */
  reason: string;
  /** Start and end in the item's text, as JavaScript's string offsets. */
  range?: [number, number];
}

export interface CheckContext {
  stage: Stage;
  agent: string;
  threshold: number;
  /** Adds a remark to the verdict's reason, whatever the decision. */
  note: (remark: string) => void;
}

/** Gives the item's strongest hit, if it has one. */
export type Check = (item: TextItem, context: CheckContext) => Hit | undefined | Promise<Hit | undefined>;

export interface Guardrail<Settings = unknown> {
  id: string;
  title: string;
  default?: boolean;
  plan?: 'free' | 'premium' | 'unlimited';
  /** At a stage where it reads anything, it also reads `other`. */
  reads: Partial<Record<Stage, readonly ItemKind[]>>;
  /** The lowest confidence that blocks, unless the settings name another. 50 if left out. */
  threshold?: number;
  /** A JSON Schema for its own settings, which the user gives under its id. */
  settings?: object;
  /** Called once. A throw fails the plugin's start, so bad settings show at pinning. */
  setUp(settings: Settings | undefined): Check | Promise<Check>;
}

type Thresholds = Record<string, number>;

export interface GuardrailSettings extends Record<string, unknown> {
  thresholds?: Thresholds;
  agents?: Record<string, { thresholds?: Thresholds }>;
}

/** Each item goes through the enabled guardrails that read it, in the list's order, up to its first block. */
export function judgeWith(guardrails: readonly Guardrail[]) {
  return async ({ settings }: InitializeParams<GuardrailSettings>) => {
    const ready = await Promise.all(
      guardrails.map(async (guardrail) => ({ ...guardrail, check: await guardrail.setUp(settings[guardrail.id]) })),
    );

    return async ({ stage, agent, guardrails: enabled, items }: JudgeParams): Promise<JudgeResult> => {
      const running = ready.filter(({ id }) => enabled.includes(id));
      const thresholds = { ...settings.thresholds, ...settings.agents?.[agent]?.thresholds };
      const failures = new Set<string>();
      const remarks = new Set<string>();
      const note = (remark: string): void => void remarks.add(remark);

      const firstBlock = async (item: LeasedItem): Promise<Finding | undefined> => {
        const { text } = item;
        if (!text) return undefined;
        for (const { id, title, reads, threshold: usual = DEFAULT_THRESHOLD, check } of running) {
          if (!isRead(item.kind, reads[stage])) continue;
          const threshold = thresholds[id] ?? usual;
          try {
            const hit = await check({ ...item, text }, { stage, agent, threshold, note });
            if (!hit || hit.confidence < threshold) continue;
            const span = hit.range && spanOf(text, ...hit.range);
            return { item: item.id, guardrail: id, confidence: Math.round(hit.confidence), reason: hit.reason, span };
          } catch (error) {
            // The message could quote the item, so it goes to the log alone.
            console.error(error);
            failures.add(`${title} failed; \`gatehouse plugin list\` shows why`);
          }
        }
        return undefined;
      };

      const findings = (await Promise.all(items.map(firstBlock))).filter((finding) => finding !== undefined);
      const reason = [findings[0]?.reason, ...failures, ...remarks].filter(Boolean).join('. ') || undefined;
      if (findings.length > 0) return { decision: 'block', reason, findings };
      return { decision: failures.size > 0 ? 'error' : 'allow', reason };
    };
  };
}

function isRead(kind: ItemKind, kinds: readonly ItemKind[] = []): boolean {
  return kind === 'other' ? kinds.length > 0 : kinds.includes(kind);
}

/** The `guardrails` and `settings` of plugin.json, so that they follow from the code. */
export function manifestFieldsOf(guardrails: readonly Guardrail[]): { guardrails: object[]; settings: object } {
  const only = (properties: object): object => ({ type: 'object', properties, additionalProperties: false });
  const byId = (schemaOf: (guardrail: Guardrail) => object | undefined): object =>
    Object.fromEntries(guardrails.map((guardrail) => [guardrail.id, schemaOf(guardrail)]));
  const thresholds = {
    description: 'For each guardrail, the lowest confidence that blocks.',
    ...only(
      byId(({ threshold = DEFAULT_THRESHOLD }) => ({ type: 'number', minimum: 0, maximum: 100, default: threshold })),
    ),
  };
  const agents = { description: 'Thresholds by agent.', type: 'object', additionalProperties: only({ thresholds }) };

  return {
    guardrails: guardrails.map(({ id, title, default: on, plan, reads }) => ({ id, title, default: on, plan, reads })),
    settings: only({ thresholds, agents, ...byId(({ settings }) => settings) }),
  };
}
