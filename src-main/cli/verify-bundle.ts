import { createReadStream } from 'node:fs';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import { describeBundle } from '../contract/export.ts';
import { printable } from '../contract/printable.ts';
import { verifyBundle } from '../export/verify-bundle.ts';
import { EXIT } from './exit-codes.ts';
import { report, type JsonOption } from './output.ts';

const UNREADABLE: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };

/** It touches no home, so it works on a machine that has never run Gatehouse. */
export async function verifyFile(path: string, options: JsonOption & { signer?: string }): Promise<void> {
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      yield* (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>;
    } catch (error) {
      throw new GatehouseError(
        'invalid',
        `Cannot read ${path}: ${UNREADABLE[systemCodeOf(error) ?? ''] ?? messageOf(error)}.`,
      );
    }
  }
  const verification = await verifyBundle(bytes(), options.signer);
  report(options, verification, () => describeBundle(verification).map(printable).join('\n  '));
  if (!verification.ok) process.exitCode = EXIT.failed;
}
