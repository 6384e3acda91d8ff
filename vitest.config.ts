import { defaultExclude, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Most tests start real processes, so more workers would only make them wait on each other.
    maxWorkers: 2,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 10_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: [...defaultExclude, 'test/agents/**', 'test/desktop/**', 'test/packaging/**'],
          testTimeout: process.env['FAULTS'] === 'long' ? 3_600_000 : 30_000,
        },
      },
      { extends: true, test: { name: 'agents', include: ['test/agents/**/*.test.ts'], testTimeout: 120_000 } },
      { extends: true, test: { name: 'desktop', include: ['test/desktop/**/*.test.ts'], testTimeout: 120_000 } },
      {
        extends: true,
        test: {
          name: 'packaging',
          include: ['test/packaging/**/*.test.ts'],
          globalSetup: 'test/packaging/support/install.ts',
          testTimeout: 240_000,
        },
      },
    ],
  },
});
