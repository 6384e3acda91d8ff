import { workerData } from 'node:worker_threads';
import type { Home } from '../home/paths.ts';
import { openUnattendedKey } from '../signing/key-file.ts';
import { notifyParent, serveThread } from './thread.ts';
import { Writer } from './writer.ts';

const { home, draftsOwner } = workerData as { home: Home; draftsOwner: string };
serveThread(new Writer(home.record, openUnattendedKey(home.recordKey), draftsOwner, notifyParent));
