export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export const BYTE_UNITS = { TB: 1e12, GB: 1e9, MB: 1e6, KB: 1e3, B: 1 };

/** Such as `512 B`, `1.4 KB`, `14 KB` or `12.5 GB`. */
export function byteSize(bytes: number): string {
  // From just below a unit, so that nothing is rounded to "1000 KB".
  const [unit, size] = Object.entries(BYTE_UNITS).find(([, each]) => bytes >= each * 0.9995) ?? ['B', 1];
  const decimals = unit === 'KB' && bytes >= 10_000 ? 0 : 1;
  return `${Number((bytes / size).toFixed(decimals))} ${unit}`;
}
