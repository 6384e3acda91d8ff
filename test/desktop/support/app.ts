// The built app in real Electron, under Playwright.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright';
import { onTestFinished } from 'vitest';
import type { Endpoints } from '../../../src-main/contract/api.ts';
import { Client } from '../../../src-main/contract/client.ts';
import { DUMMY_KEY } from '../../support/claude.ts';
import { electronPath } from '../../support/electron.ts';
import { expect } from './expect.ts';
import { PHRASE, ROOT, type Scene } from './scene.ts';
import { launchElectron } from './launch.ts';

interface Launch {
  args?: string[];
  env?: Record<string, string>;
}

export type App = Awaited<ReturnType<typeof openApp>>;

export function appEnv(scene: Scene, extra?: Launch['env']) {
  const { DISPLAY = '', XAUTHORITY = '' } = process.env;
  // Without a session bus, no test can reach the keyring of whoever runs it.
  return { ...scene.env, DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS: 'disabled:', GATEHOUSE_PORT: '0', ...extra };
}

/** Starts the app as a plain process, for launches that are not meant to get as far as a window. */
export function spawnApp(scene: Scene, { args = [], env }: Launch = {}) {
  const child = spawn(electronPath(), ['--no-sandbox', '--disable-gpu', ...args, ROOT], { env: appEnv(scene, env) });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  return { child, output: () => output, exitCode: once(child, 'close').then(([code]) => code) };
}

/** Starts the app, and waits for nothing. */
export async function startElectron(scene: Scene, { args = [], env }: Launch = {}) {
  const electron = await launchElectron({
    executablePath: electronPath(),
    args: ['--disable-gpu', ROOT, ...args],
    env: appEnv(scene, env),
  });
  const child = electron.process();
  const exitCode = once(child, 'exit').then(([code]) => code);
  async function quit() {
    child.kill('SIGTERM');
    return exitCode;
  }
  onTestFinished(async () => {
    await quit();
  });
  return { electron, child, exitCode, quit };
}

/** Starts the app, with every provider pointed at the scene's mock. */
export async function launchApp(scene: Scene, launch?: Launch) {
  const { electron, child, exitCode, quit } = await startElectron(scene, launch);

  const readEndpoints = (): Endpoints => JSON.parse(readFileSync(scene.home.endpoints, 'utf8'));
  await expect(async () => expect((await new Client(readEndpoints()).status()).pid).toBe(child.pid)).toPass({
    timeout: 30_000,
  });
  const endpoints = readEndpoints();
  const client = new Client(endpoints);
  if ((await client.status()).actsProblem === null) {
    for (const [name, url] of Object.entries((await client.policy()).providers)) {
      if (url !== scene.provider.url) await client.setProvider(name, scene.provider.url);
    }
  }

  return {
    electron,
    client,
    endpoints,
    exitCode,
    quit,
    pinPhrase: () => client.pin({ source: 'block-phrase', settings: { phrase: PHRASE } }),

    /** One model request without an agent, for tests that are not about one. */
    send: async (content: string, agent = 'script') => {
      const response = await fetch(`${endpoints.proxy}/${agent}/anthropic/v1/messages`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'x-api-key': DUMMY_KEY },
        body: JSON.stringify({ model: 'mock-model', max_tokens: 64, messages: [{ role: 'user', content }] }),
      });
      return { status: response.status, body: await response.text() };
    },

    /** Presses this button in every native message box from now on. Resolves to a reader of what they showed. */
    answerDialogs: async (button: string) => {
      const shown = await electron.evaluateHandle(({ dialog }, label) => {
        const boxes: Electron.MessageBoxOptions[] = [];
        dialog.showMessageBox = async (...parentAndOptions: unknown[]) => {
          const options = parentAndOptions.at(-1) as Electron.MessageBoxOptions;
          boxes.push(options);
          return { response: options.buttons?.indexOf(label) ?? 0, checkboxChecked: options.checkboxChecked ?? false };
        };
        return boxes;
      }, button);
      return () => shown.jsonValue();
    },
  };
}

export async function openApp(scene: Scene, launch?: Launch) {
  const app = await launchApp(scene, launch);
  const page = await app.electron.firstWindow();
  await masterSwitch(page).waitFor();
  return { ...app, page };
}

export const masterSwitch = (page: Page) => page.getByRole('switch', { name: 'Enforce', exact: true });
export const feedRows = (page: Page) => page.getByRole('rowgroup').getByRole('row');
export const detailPane = (page: Page) => page.getByRole('complementary', { name: 'Exchange' });
export const button = (within: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
