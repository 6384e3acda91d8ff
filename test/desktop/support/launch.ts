import { _electron, type ElectronApplication } from 'playwright';

/**
 * The inspector holds an `evaluate`'s result weakly, so a collection in a busy main process can take it before it is
 * sent. Here a timer holds each result until the process is between tasks.
 */
export async function launchElectron(options: Parameters<typeof _electron.launch>[0]): Promise<ElectronApplication> {
  const electron = await _electron.launch(options);
  const evaluate = electron.evaluate.bind(electron);
  const holding = (work: unknown) =>
    // oxlint-disable-next-line typescript/no-implied-eval -- Playwright sends a function as its source.
    new Function(
      '...args',
      `return Promise.resolve((${String(work)})(...args)).then((result) => new Promise((send) => setImmediate(send, result)))`,
    );
  return Object.assign(electron, { evaluate: (work: unknown, arg: unknown) => evaluate(holding(work) as never, arg) });
}
