/** An empty file that lies in the record's folder from just before a tombstone until the last byte is gone. */

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivate } from '../../home/files.ts';

const flagIn = (folder: string): string => join(folder, 'erasing');

export const isErasing = (folder: string): boolean => existsSync(flagIn(folder));
export const raiseFlag = (folder: string): void => writePrivate(flagIn(folder), '');
export const lowerFlag = (folder: string): void => rmSync(flagIn(folder), { force: true });
