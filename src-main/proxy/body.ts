import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';

export const MAX_WIRE_BYTES = 128 * 1024 * 1024;

export interface ReceivedBody {
  /** All that arrived, even when that is not all of it. */
  chunks: Buffer[];
  size: number;
  end: 'complete' | 'cut' | 'too_large';
  /** Why it was cut. */
  error?: Error;
}

/** Collects a body, and shows each chunk to `onChunk` as it comes. It gives up once the body is over the limit. */
export function receiveBody(message: IncomingMessage, onChunk?: (chunk: Buffer) => void): Promise<ReceivedBody> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    const take = (chunk: Buffer): void => {
      if (size + chunk.length > MAX_WIRE_BYTES) {
        message.off('data', take);
        return resolve({ chunks, size, end: 'too_large' });
      }
      chunks.push(chunk);
      size += chunk.length;
      onChunk?.(chunk);
    };
    message.on('data', take).once('end', () => resolve({ chunks, size, end: 'complete' }));
    finished(message, (error) => error && resolve({ chunks, size, end: 'cut', error }));
  });
}
