import { GatehouseError } from '../contract/errors.ts';
import { standingVerdicts, type ExchangeDetail, type Item, type Verdict } from '../contract/exchange.ts';
import type { Exception } from '../contract/policy.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { cameWithoutText } from '../judge/lease.ts';
import { addExceptions, pinNamed } from '../policy/changes.ts';
import { sha256 } from '../signing/digest.ts';
import type { Parts } from './parts.ts';

/** Signs exceptions for the items that stopped an exchange, or would have. With `itemId`, for that item alone. */
export async function allowItems(
  { recorder, keeper }: Parts,
  exchangeId: string,
  itemId: string | undefined,
  passphrase: string | undefined,
): Promise<Exception[]> {
  const exchange = await recorder.query('verifiedDetail', exchangeId);
  const exceptions = exceptionsFor(exchange, itemId);
  await keeper.change((policy) => {
    for (const { plugin } of exceptions) pinNamed(policy, plugin);
    return addExceptions(policy, exchange.id, exceptions);
  }, passphrase);
  // An item that was already allowed keeps the exception that it had.
  return keeper.policy.exceptions.filter(({ id }) => exceptions.some((each) => each.id === id));
}

function exceptionsFor(exchange: ExchangeDetail, itemId: string | undefined): Exception[] {
  const { id, agent } = exchange;
  const objections = exchange.verdicts.filter(({ decision }) => decision === 'block' || decision === 'error');
  // What was allowed once did not stop it, and is not to become an exception unasked.
  const armed = standingVerdicts(exchange).filter((each) => each.mode === 'enforce' && objections.includes(each));
  const verdicts = exchange.outcome === 'stopped' ? armed : objections;
  if (verdicts.length === 0)
    throw new GatehouseError('invalid', `No plugin objected to exchange ${id}, so there is nothing to allow.`);

  // A plugin that objects without naming an item can be told which one it was.
  const naming = verdicts.filter((verdict) => namedItems(verdict).some((named) => named === (itemId ?? named)));
  const chosen = (naming.length > 0 || itemId === undefined ? naming : verdicts).flatMap((verdict) => {
    const wanted = new Set(itemId === undefined ? namedItems(verdict) : [itemId]);
    return itemsAt(exchange, verdict).flatMap((item) =>
      wanted.has(item.id) ? [{ plugin: verdict.plugin, item }] : [],
    );
  });
  if (chosen.length === 0) {
    const cause =
      itemId === undefined ? `The verdict on exchange ${id} names no item` : `Exchange ${id} has no item ${itemId}`;
    throw new GatehouseError(
      'invalid',
      `${cause}. See its items with \`gatehouse show ${id}\`, and name one with --item.`,
    );
  }

  const exceptions = chosen.map(({ plugin, item }): Exception => {
    if (item.text.trim() === '' && !cameWithoutText(item)) {
      throw new GatehouseError(
        'invalid',
        `Item ${item.id} is empty, so an exception for it would cover every empty ${item.kind}. Rewind instead.`,
      );
    }
    const fingerprint = fingerprintOf(item);
    const exception = sha256(`${agent} ${plugin} ${fingerprint}`).toString('hex', 0, 6);
    return { id: exception, agent, plugin, fingerprint, kind: item.kind, exchange: id, item: item.id };
  });
  return [...new Map(exceptions.map((each) => [each.id, each])).values()];
}

function namedItems({ decision, findings, omitted = [] }: Verdict): string[] {
  return decision === 'block' ? findings.map(({ item }) => item) : omitted;
}

function itemsAt({ request, response }: ExchangeDetail, { stage }: Verdict): Item[] {
  return stage === 'model.response' ? (response?.items ?? []) : request.items;
}
