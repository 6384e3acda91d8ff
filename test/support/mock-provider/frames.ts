import type { Frame, FrameStage, Json } from './types.ts';

export const list = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const split = (text: string, parts = 2): string[] =>
  Array.from({ length: parts }, (_, n) => text.slice((n * text.length) / parts, ((n + 1) * text.length) / parts));
export const staged = (stage: FrameStage, ...events: Json[]): Frame[] => events.map((data) => ({ stage, data }));
export const namedEvent = (data: Json): string => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
