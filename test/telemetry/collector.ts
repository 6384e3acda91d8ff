// A collector that decodes OTLP's protobuf itself, by the field numbers of trace.proto, common.proto and resource.proto.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Each field's values: a number for a varint, else its bytes. */
function fieldsOf(bytes: Buffer = Buffer.alloc(0)) {
  const fields: Record<number, (Buffer & number)[] | undefined> = {};
  let at = 0;
  const varint = (): number => (bytes[at++] < 128 ? bytes[at - 1] : bytes[at - 1] - 128 + 128 * varint());
  const take = (size: number) => bytes.subarray(at, (at += size));
  while (at < bytes.length) {
    const key = varint();
    const value = { 0: varint, 1: () => take(8), 2: () => take(varint()), 5: () => take(4) }[key & 7]!();
    (fields[key >> 3] ??= []).push(value as Buffer & number);
  }
  return (field: number) => fields[field] ?? [];
}

function valueOf(bytes: Buffer): unknown {
  const field = fieldsOf(bytes);
  if (field(2).length > 0) return field(2)[0] === 1;
  if (field(5).length > 0) return fieldsOf(field(5)[0])(1).map(valueOf);
  return field(1)[0]?.toString() ?? field(3)[0] ?? field(4)[0]?.readDoubleLE();
}

function attributesOf(pairs: Buffer[]) {
  return Object.fromEntries(
    pairs.map((pair) => fieldsOf(pair)).map((field) => [String(field(1)[0]), valueOf(field(2)[0])]),
  );
}

function spansIn(body: Buffer) {
  const resourceSpans = fieldsOf(fieldsOf(body)(1)[0]);
  const spans = resourceSpans(2).flatMap((scope) => fieldsOf(scope)(2).map((span) => fieldsOf(span)));
  return spans.map((field) => ({
    resource: attributesOf(fieldsOf(resourceSpans(1)[0])(1)),
    traceId: field(1)[0].toString('hex'),
    name: String(field(5)[0]),
    kind: Number(field(6)[0]),
    startMs: Number(field(7)[0].readBigUInt64LE() / 1_000_000n),
    attributes: attributesOf(field(9)),
    events: field(11)
      .map((event) => fieldsOf(event))
      .map((event) => ({ name: String(event(2)[0]), ...attributesOf(event(3)) })),
    failed: fieldsOf(field(15)[0])(3)[0] === 2,
  }));
}

export async function startCollector() {
  const requests: { url: string | undefined; headers: IncomingHttpHeaders; body: Buffer }[] = [];
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      requests.push({ url: request.url, headers: request.headers, body });
      collector.answer(response);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const collector = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    spans: () => requests.flatMap(({ body }) => spansIn(body)),
    answer: (response: ServerResponse): unknown => response.end(),
  };
  return collector;
}
