export interface ApprovalRequest {
  /** The change in one line, such as "Disarm no-prod". */
  summary: string;
  /** Each way in which it could loosen enforcement, as a sentence. */
  loosenings: string[];
  /** What a dialog asks, where that is not about loosening the policy. */
  title?: string | undefined;
  /** Aborts when the answer no longer matters. */
  signal?: AbortSignal;
}

/** Asks the person at the keyboard, by a way that the agent's shell cannot answer. */
export type Approver = (request: ApprovalRequest) => Promise<boolean>;
