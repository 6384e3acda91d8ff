import type { Frame, FrameStage, Json } from './types.ts';

export const list = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const halves = (text: string): string[] => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
export const staged = (stage: FrameStage, ...events: Json[]): Frame[] => events.map((data) => ({ stage, data }));
export const namedEvent = (data: Json): string => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
