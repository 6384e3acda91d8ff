import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { GatehouseError } from '../contract/errors.ts';
import { DOWNLOAD_PATH, EXPORT_FORMATS, EXTENSIONS, type ExportPreview } from '../contract/export.ts';
import type { Exporter } from '../export/exporter.ts';
import { select } from '../export/selection.ts';
import { signerOf } from '../export/signer.ts';
import { INSTALL } from '../home/install.ts';
import type { Parts } from '../operations/parts.ts';
import { Thread } from '../record/thread.ts';
import { bodyOf, type Env } from './requests.ts';

const LINK_LIFE_MS = 60_000;

const previewSchema = z.strictObject({ filter: z.string() });
const exportSchema = previewSchema.extend({ format: z.enum(EXPORT_FORMATS).default('bundle') });

/** An export whose content has passed verification, and that waits to be read. */
interface Begun {
  thread: Thread<Exporter>;
  fileName: string;
  /** The `seq` of each. */
  exchanges: number[];
  first: Uint8Array;
}

/** With whole paths, because a download lies outside `/api`. */
export function exportRoutes(parts: Parts): Hono<Env> {
  const { home, recorder, eraser } = parts;
  const links = new Map<string, Begun>();
  parts.onStop(() => Promise.all([...links.values()].map(({ thread }) => thread.terminate())));
  // A link's first piece is written already, and may hold what was erased.
  eraser.watch((erased) => {
    for (const [ticket, { exchanges }] of links) if (exchanges.some((seq) => erased.has(seq))) withdraw(ticket);
  });

  function withdraw(ticket: string): void {
    void links.get(ticket)?.thread.terminate();
    links.delete(ticket);
  }

  async function begin(c: Context<Env>): Promise<Begun> {
    const { filter, format } = await bodyOf(c, exportSchema);
    const { selection, preview } = await select(recorder, filter);
    const thread = new Thread<Exporter>(INSTALL.exporter, home);
    const cancel = (): void => void thread.terminate();
    if (c.env.outgoing.once('close', cancel).closed) cancel();
    // A failure is answered, and the close of that answer ends the thread.
    const first = await thread.call('start', [selection, format]);
    c.env.outgoing.off('close', cancel);
    return { thread, first, exchanges: selection.sessions.flat(), fileName: preview.name + EXTENSIONS[format] };
  }

  const routes = new Hono<Env>();
  routes.post('/api/export/preview', async (c) => {
    const { preview } = await select(recorder, (await bodyOf(c, previewSchema)).filter);
    return c.json({ ...preview, signer: signerOf(home).fingerprint } satisfies ExportPreview);
  });
  routes.post('/api/export', async (c) => deliver(await begin(c), c.env.outgoing));
  routes.post('/api/export/link', async (c) => {
    const ticket = randomUUID();
    links.set(ticket, await begin(c));
    setTimeout(() => withdraw(ticket), LINK_LIFE_MS).unref();
    return c.json({ path: DOWNLOAD_PATH + ticket });
  });
  routes.get(`${DOWNLOAD_PATH}:ticket`, (c) => {
    const ticket = c.req.param('ticket');
    const begun = links.get(ticket);
    if (!begun)
      throw new GatehouseError(
        'not_found',
        'This link was used already, is over a minute old, or had content that is now erased. Export again.',
      );
    links.delete(ticket);
    return deliver(begun, c.env.outgoing);
  });
  routes.post('/api/verify/bundle', async (c) => {
    const { verifyBundle } = await import('../export/verify-bundle.ts');
    // The answer may come before the body's end, and needs the connection.
    const body = c.env.incoming.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
    return c.json(await verifyBundle(body, c.req.query('signer')));
  });
  return routes;
}

/** A failure on the way breaks the connection, so that half a file is never taken for a whole one. */
async function deliver({ thread, first, fileName }: Begun, response: ServerResponse): Promise<Response> {
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for (let piece = first; piece.length > 0; piece = await thread.call('next', [])) yield piece;
  }
  // Recorded bytes are never given a type that a browser would render.
  response.writeHead(200, {
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename="${fileName}"`,
  });
  await pipeline(pieces, response).catch(() => {});
  await thread.terminate();
  return RESPONSE_ALREADY_SENT;
}
