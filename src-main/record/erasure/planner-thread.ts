import { workerData } from 'node:worker_threads';
import type { Home } from '../../home/paths.ts';
import { serveThread } from '../thread.ts';
import { Planner } from './planner.ts';

serveThread(new Planner(workerData as Home));
