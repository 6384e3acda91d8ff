import { workerData } from 'node:worker_threads';
import { serveThread } from '../record/thread.ts';
import { Sender, type Destination } from './sender.ts';

// These are meant for an agent, and the exporter would add their headers to ours. A thread's environment is a copy.
for (const name of Object.keys(process.env)) if (/^OTEL_/i.test(name)) delete process.env[name];
serveThread(new Sender(workerData as Destination));
