import { text } from 'node:stream/consumers';
import type { JsonFetch } from '../contract/calls.ts';

// `fetch` takes longer to load than all the rest of a command, and importing node:http loads it too.
const { request } = process.getBuiltinModule('node:http');

/** Fails as `fetch` does: with a `TypeError`, whose cause is the socket's error. */
export const quickFetch: JsonFetch = (url, question) =>
  new Promise((resolve, reject) => {
    const { method, headers, body } = question;
    // Sending a file is not quick anyway.
    if (typeof body === 'object') return resolve(fetch(url, question));
    const fail = (cause: unknown): void => reject(new TypeError('fetch failed', { cause }));
    const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
    request(url, { method, headers: { ...headers, ...length }, agent: false }, (response) => {
      const answerWith = (whole: string): void =>
        resolve({
          ok: Number(response.statusCode) < 300,
          headers: { get: (name) => response.headers[name.toLowerCase()]?.toString() ?? null },
          json: async (): Promise<unknown> => JSON.parse(whole),
        });
      text(response).then(answerWith, fail);
    })
      .on('error', fail)
      .end(body);
  });
