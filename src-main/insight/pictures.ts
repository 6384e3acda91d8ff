import type { Item } from '../contract/exchange.ts';
import type { Picture } from '../contract/insight.ts';
import { mediaOf } from '../dialects/media.ts';

const LONGEST_URL = 2000;
/** The bytes decide, not the declared type: an SVG is a document, whatever it calls itself. */
const SIGNATURES = Object.entries({
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
});

export function pictureOf(item: Item): Picture {
  const { base64, url, type: declared } = mediaOf(item) ?? {};
  if (base64 === undefined && url !== undefined) return { is: 'remote', url: url.slice(0, LONGEST_URL) };
  const opening = Buffer.from(base64?.slice(0, 24) ?? '', 'base64').toString('hex');
  const [type] = SIGNATURES.find(([, signature]) => signature.test(opening)) ?? [];
  if (type === undefined) return { is: 'unshown', type: declared?.slice(0, 100) ?? null };
  return { is: 'raster', type, bytes: Buffer.byteLength(base64 ?? '', 'base64') };
}

export function rasterBytes(item: Item): Buffer | undefined {
  return pictureOf(item).is === 'raster' ? Buffer.from(mediaOf(item)?.base64 ?? '', 'base64') : undefined;
}
