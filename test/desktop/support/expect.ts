import { expect as playwrightExpect } from 'playwright/test';

/** Playwright's assertions, which wait for the page, with time for a busy machine. */
export const expect = playwrightExpect.configure({ timeout: 15_000 });
