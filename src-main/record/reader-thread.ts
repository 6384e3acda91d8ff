import { workerData } from 'node:worker_threads';
import type { Home } from '../home/paths.ts';
import { Queries } from './queries.ts';
import { serveThread } from './thread.ts';

serveThread(new Queries(workerData as Home));
