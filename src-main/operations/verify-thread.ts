import { parentPort, workerData } from 'node:worker_threads';
import type { Home } from '../home/paths.ts';
import { verifyHome } from './verify.ts';

parentPort?.postMessage(await verifyHome(workerData as Home));
