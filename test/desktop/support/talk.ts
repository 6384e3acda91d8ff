// The app, with a session to speak into.
import { dialogue } from '../../insight/support.ts';
import { detailPane, openApp } from './app.ts';
import { expect } from './expect.ts';
import { setScene } from './scene.ts';

export async function openTalking() {
  const { script, speaker } = dialogue();
  const scene = await setScene(script);
  const app = await openApp(scene);
  const pane = detailPane(app.page);
  return {
    ...app,
    scene,
    pane,
    say: speaker(app.endpoints.proxy),
    region: (name: string) => pane.getByRole('region', { name, exact: true }),
    /** Opens an exchange by its link. 0 is the newest. */
    open: async (age = 0) => {
      const { id, headline } = (await app.client.exchanges({ limit: age + 1 }))[age];
      await app.page.evaluate((exchange) => void (location.hash = `exchange=${exchange}`), id);
      await expect(pane.getByRole('heading', { level: 2 })).toHaveAttribute('title', headline);
    },
  };
}
