export const EXIT = { failed: 1, usage: 2, blocked: 3 } as const;
