/** With any other code, Codex prints a refusal as raw JSON, and repeats a stream five times. */
export const STOP_CODE = 'invalid_prompt';

export function refusal(message: string): string {
  return JSON.stringify({ error: { type: 'invalid_request_error', code: STOP_CODE, message } });
}

export function failure(message: string): string {
  return JSON.stringify({ error: { type: 'api_error', code: null, message } });
}
