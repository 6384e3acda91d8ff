/** Where an empty `image` item came from. It is kept beside the item, so that it reaches no plugin and no listing. */

import { stringOf } from '../outline/json.ts';

export interface Media {
  /** As the sender declared it. */
  type: string | undefined;
  base64: string | undefined;
  url: string | undefined;
}

const MEDIA = new WeakMap<object, Media>();

export const mediaOf = (item: object): Media | undefined => MEDIA.get(item);

export function withMedia<Holder extends object>(holder: Holder, media: Media | undefined): Holder {
  if (media) MEDIA.set(holder, media);
  return holder;
}

export function mediaFrom({ type, base64, url }: Partial<Record<keyof Media, unknown>>): Media {
  const address = stringOf(url);
  const [head, declared] = /^data:([^,]{0,200});base64,/i.exec(address ?? '') ?? [];
  if (head !== undefined) return { type: declared, base64: address?.slice(head.length), url: undefined };
  return { type: stringOf(type), base64: stringOf(base64), url: address };
}
