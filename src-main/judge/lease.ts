import type { LeasedItem } from '../../plugins/sdk/protocol.ts';
import type { Item } from '../contract/exchange.ts';
import type { Manifest } from '../contract/manifest.ts';

type Lease = Manifest['content'];

/** A hand-off or a push sends a very large file as its digest and size alone. */
export function cameWithoutText({ text, size }: Item): boolean {
  return text === '' && size > 0;
}

export function isOmitted(item: Item, lease: Lease): boolean {
  return lease.lease === 'text' && (item.size > lease.maxItemBytes || cameWithoutText(item));
}

/** All that a plugin sees of an item. */
export function leased(item: Item, lease: Lease): LeasedItem {
  const { id, kind, digest, size, text, name, path } = item;
  if (lease.lease === 'digests') return { id, kind, digest, size };
  if (isOmitted(item, lease)) return { id, kind, digest, size, omitted: true };
  // The text that was hashed: a lone surrogate has no UTF-8 form, and would trip a plugin that encodes it.
  return { id, kind, digest, size, text: text.toWellFormed(), name, path };
}

/** With the digest, all that a plugin sees of an item but its position. */
export function aspectOf(item: Item, lease: Lease): string {
  const { kind, name, path } = item;
  const bare = (name === undefined && path === undefined) || lease.lease === 'digests' || isOmitted(item, lease);
  return bare ? kind : `${kind} ${name?.length} ${name} ${path}`;
}
