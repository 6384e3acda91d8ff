import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Item } from '../../src-main/contract/exchange.ts';
import { splitEvents } from '../../src-main/dialects/event-stream.ts';
import { replyHeadline, requestHeadline } from '../../src-main/dialects/headline.ts';
import { dialectFor } from '../../src-main/dialects/registry.ts';
import { readReply, readSafely, StreamReader } from '../../src-main/dialects/reply-reader.ts';
import { fuzzing } from '../faults/seed.ts';
import { awkwardJson, awkwardText, damage, QUICK } from '../outline/properties.ts';
import { SAMPLES, type DialectSample, type Part, type SampleEvent } from './samples.ts';
import { bytesOf } from './support.ts';

const anyPart: fc.Arbitrary<Part> = fc.oneof(
  fc.record({
    kind: fc.constantFrom('assistant_message' as const, 'thinking' as const),
    fragments: fc.array(awkwardText, { maxLength: 3 }),
  }),
  fc.record({
    kind: fc.constant('tool_call' as const),
    name: fc.constantFrom('Bash', 'mcp__db__query'),
    input: fc.record({ command: awkwardText, extra: awkwardJson }, { requiredKeys: [] }),
  }),
  fc.constant({ kind: 'other' as const }),
);
const TURN: Part[] = [
  { kind: 'thinking', fragments: ['Hm, ', '語'] },
  { kind: 'assistant_message', fragments: ['Voilà ', '🙂'] },
  { kind: 'tool_call', name: 'Bash', input: { command: 'echo "é🙂"' } },
];

const wireOf = (events: SampleEvent[]) => Buffer.from(events.map(({ wire }) => wire).join(''));
const partsOf = (items: Item[]) =>
  items.map(({ kind, text }) =>
    kind === 'tool_call' ? { kind, ...JSON.parse(text) } : kind === 'other' ? { kind } : { kind, text },
  );
const joined = (parts: Part[]) =>
  parts.map((part) => ('fragments' in part ? { kind: part.kind, text: part.fragments.join('') } : part));

/** A sound document, with the format's own keys and words put where they do not belong. */
function scrambler({ keys, words }: DialectSample) {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom<unknown>(null, 0, -1, true, '', '\ud83d', ...words),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 3 }),
    ),
  }));
  const edits = fc.array(fc.tuple(fc.nat(12), value), { minLength: 1, maxLength: 3 });
  return edits.map((replacements) => (json: unknown) => {
    const byPlace = new Map(replacements);
    let place = 0;
    return JSON.parse(JSON.stringify(json), (_key, original) => (byPlace.has(++place) ? byPlace.get(place) : original));
  });
}

/** What is wrong with a reading's items, and with the headlines made of them. */
function flawsOf(items: Item[]) {
  const unsound = items.filter(({ id, text, size, digest }, index) => {
    const hex = createHash('sha256').update(text).digest('hex');
    return id !== String(index) || size !== Buffer.byteLength(text) || digest !== `sha256:${hex}`;
  });
  return [
    ...unsound,
    ...[requestHeadline(items), replyHeadline(items)].filter((line = '') => !/^.{0,120}$/.test(line)),
  ];
}

describe.for(SAMPLES)('$name', (sample) => {
  const { dialect, path } = sample;
  const streaming = dialect.streaming!;
  const anyParts = fc.array(anyPart, { maxLength: 4 }).map(sample.arrange ?? ((parts) => parts));
  const readRequest = (body: Buffer) => readSafely(() => dialect.readRequest(body, path));

  test("is told from the path's end", () => {
    expect(dialectFor('POST', `/some/gateway${path}`)).toBe(dialect);
    expect(dialectFor('POST', `${path}/elsewhere`)).not.toBe(dialect);
  });

  test('streamed and whole replies give the same items, which are what was said', async () => {
    await fc.assert(
      fc.property(anyParts, (parts) => {
        const whole = readReply(dialect, bytesOf(sample.whole(parts)));
        expect(partsOf(whole.items)).toEqual(joined(parts));
        expect(readReply(dialect, wireOf(sample.stream(parts)))).toEqual(whole);
      }),
      QUICK,
    );
  });

  test('a reply that comes back as history has the same digests, and results are named after their calls', async () => {
    await fc.assert(
      fc.property(awkwardText, anyParts, awkwardText, (prompt, parts, result) => {
        const said = readReply(dialect, bytesOf(sample.whole(parts))).items;
        const calls = said.filter(({ kind }) => kind === 'tool_call');
        expect(readRequest(bytesOf(sample.request(prompt, parts, result))).items).toMatchObject([
          { kind: 'user_message', text: prompt },
          ...said.map(({ kind, digest }) => ({ kind, digest })),
          ...calls.map(({ name, callId }) => ({ kind: 'tool_result', text: result, name, callId })),
        ]);
      }),
      QUICK,
    );
  });

  test.for(['\n', '\r\n', '\r'])('any split point gives the same items, with lines that end in %j', (ending) => {
    const stream = Buffer.from(String(wireOf(sample.stream(TURN))).replaceAll('\n', ending));
    const whole = readReply(dialect, bytesOf(sample.whole(TURN)));
    for (let at = 0; at <= stream.length; at++) {
      const reader = new StreamReader(streaming);
      reader.push(stream.subarray(0, at));
      reader.push(stream.subarray(at));
      expect(reader.finish()).toEqual(whole);
    }
  });

  test('a reply cut anywhere is unreadable', () => {
    for (const reply of [wireOf(sample.stream(TURN)), bytesOf(sample.whole(TURN))]) {
      const needed = String(reply).replace(sample.trailer ?? '', '');
      const cuts = Array.from({ length: Buffer.byteLength(needed.trimEnd()) }, (_, at) => at);
      expect(cuts.filter((at) => readReply(dialect, reply.subarray(0, at)).unreadable === undefined)).toEqual([]);
    }
  });

  test('a byte order mark changes nothing', () => {
    for (const reply of [wireOf(sample.stream(TURN)), bytesOf(sample.whole(TURN))]) {
      expect(readReply(dialect, Buffer.from(`\ufeff${String(reply)}`))).toEqual(readReply(dialect, reply));
    }
  });

  test('live bytes are all the whole events of text and thinking so far, and no byte of a call or unknown item', async () => {
    await fc.assert(
      fc.property(anyParts, fc.integer({ min: 1, max: 400 }), (parts, chunkSize) => {
        const events = sample.stream(parts);
        const firstHeld = events.findIndex(({ part }) => part?.kind === 'tool_call' || part?.kind === 'other');
        const mayGoLive = events.slice(0, firstHeld === -1 ? undefined : firstHeld);
        const ends = mayGoLive.flatMap(({ part }, index) => (part ? [wireOf(events.slice(0, index + 1)).length] : []));

        const stream = wireOf(events);
        const reader = new StreamReader(streaming);
        for (let at = 0; at < stream.length; at += chunkSize) {
          reader.push(stream.subarray(at, at + chunkSize));
          expect(reader.liveBytes).toBe(ends.findLast((end) => end <= at + chunkSize) ?? 0);
        }
      }),
      fuzzing(150),
    );
  });

  test('whatever is done to a stream, the bytes that go live read as no call', async () => {
    const moves = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.boolean()), { maxLength: 3 });
    await fc.assert(
      fc.property(anyParts, moves, fc.option(damage), fc.integer({ min: 1, max: 400 }), (parts, moved, spoil, size) => {
        const events = sample.stream(parts);
        for (const [from, to, copy] of moved) {
          const [event] = copy ? events.slice(from % events.length) : events.splice(from % events.length, 1);
          events.splice(to % (events.length + 1), 0, event);
        }
        const stream = spoil ? spoil(wireOf(events)) : wireOf(events);
        const reader = new StreamReader(streaming);
        for (let at = 0; at < stream.length; at += size) reader.push(stream.subarray(at, at + size));

        const live = stream.subarray(0, Math.max(reader.liveBytes, reader.openingBytes));
        const held = ({ kind }: { kind: string }) => kind === 'tool_call' || kind === 'other';
        expect(readReply(dialect, live).items.filter(held)).toEqual([]);
        // Damage to a key can leave a tool's name in something that is no call.
        expect(spoil ? '' : String(live)).not.toMatch(/"name":"(Bash|mcp__db__query)"/);
      }),
      QUICK,
    );
  });

  test('a call on a line that is no field does not go live', () => {
    const events = sample
      .stream(TURN)
      .map(({ wire, part }) => (part?.kind === 'tool_call' ? wire.replace(/^(?=\w)/gm, ' ') : wire));
    const stream = Buffer.from(events.join(''));
    const reader = new StreamReader(streaming);
    reader.push(stream);
    expect(reader.liveBytes).toBeGreaterThan(0);
    expect(String(stream.subarray(0, reader.liveBytes))).not.toContain('Bash');
  });

  test('the opening, which may go out while all else is held, has nothing of any item', async () => {
    await fc.assert(
      fc.property(anyParts, (parts) => {
        const stream = wireOf(sample.stream(parts));
        const reader = new StreamReader(streaming);
        reader.push(stream);
        expect(readReply(dialect, stream.subarray(0, reader.openingBytes)).items).toEqual([]);
      }),
      QUICK,
    );
  });

  test('keep-alives between events change no item, and release nothing', () => {
    const events = sample.stream(TURN);
    const padded = events.flatMap((event) => [{ wire: streaming.keepAlive }, event]);
    expect(readReply(dialect, wireOf(padded))).toEqual(readReply(dialect, wireOf(events)));

    const reader = new StreamReader(streaming);
    reader.push(Buffer.from(streaming.keepAlive));
    expect(reader.liveBytes).toBe(0);
  });

  test('damaged bytes give sound items or are unreadable, and never crash a reader', async () => {
    await fc.assert(
      fc.property(anyParts, damage, (parts, spoil) => {
        expect(flawsOf(readRequest(spoil(bytesOf(sample.request('Hi', parts, 'ok')))).items)).toEqual([]);
        expect(flawsOf(readReply(dialect, spoil(bytesOf(sample.whole(parts)))).items)).toEqual([]);
        expect(flawsOf(readReply(dialect, spoil(wireOf(sample.stream(parts)))).items)).toEqual([]);
      }),
      QUICK,
    );
  });

  test('JSON of the wrong shape gives sound items or is unreadable, and never crashes a reader', async () => {
    await fc.assert(
      fc.property(anyParts, scrambler(sample), fc.nat(2), (parts, scramble, phase) => {
        expect(flawsOf(readRequest(bytesOf(scramble(sample.request('Hi', parts, 'ok')))).items)).toEqual([]);
        expect(flawsOf(readReply(dialect, bytesOf(scramble(sample.whole(parts)))).items)).toEqual([]);
        const events = splitEvents(wireOf(sample.stream(parts))).flatMap(({ data }) =>
          data === '[DONE]' ? [] : [JSON.parse(data)],
        );
        const stream = events.map((data, index) => sample.event(index % 3 === phase ? scramble(data) : data));
        expect(flawsOf(readReply(dialect, Buffer.from(stream.join(''))).items)).toEqual([]);
      }),
      fuzzing(600),
    );
  });

  test('half an emoji counts as a replacement character, and two halves in two events as the emoji', () => {
    const digestsOf = (fragments: string[], command: string) => {
      const parts: Part[] = [
        { kind: 'assistant_message', fragments },
        { kind: 'tool_call', name: 'Bash', input: { command } },
      ];
      return readReply(dialect, wireOf(sample.stream(parts))).items.map(({ digest }) => digest);
    };
    const [text, call] = digestsOf(['🙂 \ufffd'], '\ufffd');
    expect(digestsOf(['\ud83d', '\ude42 \ud83d'], '\ude42')).toEqual([text, call]);
  });

  test('a stream of endless unknown events is given up while it arrives', () => {
    const fold = streaming.fold();
    const [unknown] = splitEvents(Buffer.from(sample.event({ type: 'hologram' })));
    expect(() => {
      for (let count = 0; count < 300_000; count++) fold.take(unknown);
    }).toThrow('too many');
  });

  test('a refusal, a failure and an ending each carry the message intact', () => {
    const message = 'Stopped: "é"\n\ndata: more';
    expect(JSON.parse(dialect.refusal(message)).error.message).toBe(message);
    expect(JSON.parse(dialect.failure(message)).error.message).toBe(message);
    expect(streaming.ending([], message).join('')).toContain(JSON.stringify(message).slice(1));
  });
});
