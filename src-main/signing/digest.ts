import { hash } from 'node:crypto';

export function sha256(content: string | Uint8Array): Buffer {
  return hash('sha256', content, 'buffer');
}

/** Node makes a string for much less than it makes a buffer. */
export function sha256Hex(content: string | Uint8Array): string {
  return hash('sha256', content, 'hex');
}

/** The spelling used in items, pins, acts and entries. */
export function digestOf(content: string | Uint8Array): string {
  return `sha256:${sha256Hex(content)}`;
}
