import axe from 'axe-core';
import type { Page } from 'playwright';
import { expect } from './expect.ts';

/** Fails on any serious or critical violation in the page as it stands, in the light theme and the dark. */
export async function expectAccessible(page: Page) {
  // The page's CSP refuses a script tag, but does not apply to what the debugger evaluates.
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    // Reduced motion ends transitions, whose colours in passing would be measured.
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await page.evaluate<axe.AxeResults>(
      `axe.run({ preload: false, resultTypes: ['violations'] })`,
    );
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
    expect(serious, `axe, in the ${colorScheme} theme`).toEqual([]);
  }
}
