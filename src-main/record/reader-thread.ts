import { workerData } from 'node:worker_threads';
import type { Home } from '../home/paths.ts';
import { Queries } from './queries.ts';
import { serveThread } from './thread.ts';

const { home, searches } = workerData as { home: Home; searches: boolean };
serveThread(new Queries(home, searches));
