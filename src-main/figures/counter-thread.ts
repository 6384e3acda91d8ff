import { workerData } from 'node:worker_threads';
import { serveThread } from '../record/thread.ts';
import { Counter } from './counter.ts';

serveThread(new Counter(workerData as string));
