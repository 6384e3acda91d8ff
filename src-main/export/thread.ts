import { workerData } from 'node:worker_threads';
import type { Home } from '../home/paths.ts';
import { serveThread } from '../record/thread.ts';
import { Exporter } from './exporter.ts';

serveThread(new Exporter(workerData as Home));
