import type { IncomingMessage } from 'node:http';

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
        message.off('readable', drain).off('data', take).resume();
        return resolve({ chunks, size, end: 'too_large' });
      }
      chunks.push(chunk);
      size += chunk.length;
      onChunk?.(chunk);
    };
    const finish = (): void => resolve({ chunks, size, end: 'complete' });
    // `read` joins all that has arrived, so a burst of small events costs one write onward, and not one each.
    const drain = (): void => {
      while (message.read() !== null);
      if (message.complete) finish();
    };
    message.on('data', take).once('end', finish);
    const cut = (error = new Error('aborted')): void => resolve({ chunks, size, end: 'cut', error });
    message.on('error', cut).once('close', () => message.readableEnded || cut());
    if (!onChunk) return;
    message.on('readable', drain);
    drain();
  });
}
