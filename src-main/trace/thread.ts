import { workerData } from 'node:worker_threads';
import type { Home } from '../home/paths.ts';
import { LongRead } from '../record/long-read.ts';
import { notifyParent, serveThread } from '../record/thread.ts';
import { Tracer } from './tracer.ts';

serveThread(new Tracer(new LongRead(workerData as Home), notifyParent));
