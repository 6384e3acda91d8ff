export const ERROR_STATUS = {
  invalid: 400,
  unauthorized: 401,
  /** The change needs the passphrase; send the request again with it. */
  passphrase_required: 403,
  wrong_passphrase: 403,
  not_approved: 403,
  foreign: 403,
  locked_by_plan: 403,
  not_found: 404,
  conflict: 409,
  cannot_sign: 409,
  acts_broken: 409,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure whose message is written for the user: it names the cause and the fix. */
export class GatehouseError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const stopping = (): GatehouseError => new GatehouseError('unavailable', 'Gatehouse is stopping.');

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
