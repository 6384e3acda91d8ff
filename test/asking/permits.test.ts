// Entries that the record's own key has chained, as any process of the user could: only the permit tells them apart.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPermit, signPermit, type PermitTerms } from '../../src-main/asking/permit.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import { bareResponse } from '../../src-main/record/entries.ts';
import { Store } from '../../src-main/record/store.ts';
import { verifyRecord } from '../../src-main/record/verify.ts';
import { digestOf } from '../../src-main/signing/digest.ts';
import { readKeyFile } from '../../src-main/signing/key-file.ts';
import { importPrivateKey, newPrivateKey } from '../../src-main/signing/signatures.ts';
import { scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { armAsking, conversation, openQuestions } from './support.ts';

const keyIn = (file: string) => importPrivateKey(readKeyFile(file)!.privateKey);
const termsOf = (exchange: string, body: string): PermitTerms => ({
  agent: 'claude',
  provider: 'anthropic',
  session: null,
  sideCall: false,
  items: [],
  exchange,
  stage: 'model.request',
  body: digestOf(body),
});

test('verify accepts a release only with the act key’s permit for that exchange and those bytes', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse);
  const body = JSON.stringify(conversation(FORBIDDEN));
  void gatehouse.send(body).catch(() => {});
  await openQuestions(gatehouse);
  const [{ id, seq }] = await gatehouse.client.exchanges();
  await gatehouse.kill('SIGKILL');

  function problemsWith(permit: string | undefined) {
    const home = homeAt(join(scratchFolder(), 'home'));
    cpSync(gatehouse.home, home.root, { recursive: true });
    const store = Store.open(home.record, keyIn(home.recordKey));
    const question = { stage: 'model.request', answer: 'allowed', permit } as const;
    if (permit !== undefined)
      store.append([{ entry: { type: 'verdicts', exchange: seq, verdicts: [], awaiting: [], question } }]);
    store.append([{ entry: bareResponse(seq, 'forwarded') }]);
    store.checkpoint();
    store.close();
    return verifyRecord(home).problems.join();
  }

  const actKey = keyIn(homeAt(gatehouse.home).actKey);
  const good = signPermit(actKey, termsOf(id, body));
  expect(problemsWith(good)).toBe('');
  expect(problemsWith(undefined)).toContain('without a permit');
  expect(problemsWith(good.replace('claude', 'codex'))).toContain('edited');
  expect(problemsWith(signPermit(newPrivateKey(), termsOf(id, body)))).toContain('not signed with the act key');
  expect(problemsWith(signPermit(actKey, termsOf('another', body)))).toContain('signed for another');
  expect(problemsWith(signPermit(actKey, termsOf(id, 'else')))).toContain('other bytes');
});

test('a permit reads back as it was signed, and not at all with any character changed', async () => {
  const key = newPrivateKey();
  const property = fc.property(fc.string(), fc.nat(), fc.string({ minLength: 1, maxLength: 1 }), (id, place, typed) => {
    const terms = termsOf(id, id);
    const signed = signPermit(key, terms);
    expect(readPermit(signed)).toMatchObject(terms);
    const at = place % signed.length;
    fc.pre(signed[at] !== typed);
    expect(readPermit(signed.slice(0, at) + typed + signed.slice(at + 1))).toBeUndefined();
  });
  await fc.assert(property, { seed: 7447, numRuns: 200 });
});
