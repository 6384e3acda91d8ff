import { expect, test } from 'vitest';
import { STAGES } from '../../plugins/sdk/protocol.ts';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { guardrail } from '../support/judging.ts';
import { pinProbe } from '../support/probe.ts';
import { EXCEPTED, EXCHANGE_CEILING, ITEM_CEILING, script, sendTraffic } from './traffic.ts';

const idsOf = (exchanges: ExchangeSummary[]) => exchanges.map(({ id }) => id);
const having = (decision: string) => (exchange: ExchangeSummary) =>
  exchange.verdicts.some((each) => each.decision === decision);

test.each([
  ['closed', true],
  ['open', false],
])(
  'a backtest agrees with live verdicts: failMode %s, perItem %s',
  async (failMode, perItem) => {
    const gatehouse = await startGatehouse({ script, scriptAllPaths: true });
    const { client } = gatehouse;
    const manifest = {
      perItem,
      stages: STAGES,
      content: { lease: 'text', maxItemBytes: ITEM_CEILING, maxExchangeBytes: EXCHANGE_CEILING },
      guardrails: [
        guardrail('all'),
        guardrail('calls', { default: false, reads: { 'model.response': ['tool_call'] } }),
      ],
    };
    await pinProbe(gatehouse, { manifest });
    await client.setConfig('failMode', failMode);
    await client.setGuardrails('calls-only', ['calls']);
    await client.setGuardrails('unguarded', []);
    await gatehouse.send(prompt(EXCEPTED), { headers: { 'x-reply': 'plain' } });
    const [excepted] = await client.allow((await gatehouse.last()).id);

    await sendTraffic(gatehouse);
    const observed = (await gatehouse.log()).slice(1);
    const forecast = await client.rehearsal.backtest({ plugin: 'probe' });
    await client.arm();
    await sendTraffic(gatehouse);
    const armed = (await gatehouse.log()).slice(1 + observed.length);
    const stopped = armed.filter(({ outcome }) => outcome === 'stopped');

    // What it said of the observed traffic is what then happened to the same traffic, armed.
    expect(armed).toHaveLength(observed.length);
    expect(forecast.wouldStop).toEqual(idsOf(observed.filter((_, at) => armed[at].outcome === 'stopped')));
    expect(forecast.unjudged).toEqual(idsOf(observed.filter(having('error'))));
    expect(forecast).toMatchObject({ exchanges: observed.length + 1, notJudged: 2, notReplayable: [] });
    expect(forecast.wouldStop).not.toContain(excepted.exchange);

    // And replaying the armed traffic gives its own verdicts back.
    const { stops } = await client.rehearsal.backtest({ plugin: 'probe' });
    const live = stopped.map(({ id, verdicts }) => {
      const { stage, decision } = verdicts.findLast((each) => each.decision === 'block' || each.decision === 'error')!;
      return { id, stage, decision };
    });
    expect(stops.slice(forecast.stops.length)).toMatchObject(live);

    // The traffic had what it was meant to have.
    const reasons = forecast.errors.map(({ reason }) => reason).join('\n');
    for (const cause of ['maxItemBytes', 'maxExchangeBytes', 'valid JSON', 'compression', 'cut short', 'redirects'])
      expect(reasons).toContain(cause);
    expect(new Set(live.map(({ stage }) => stage))).toEqual(new Set(STAGES));
    expect(new Set(stopped.filter(having('block')).map(({ path }) => path)).size).toBe(6);
    expect(new Set(stopped.map(({ agent }) => agent))).toEqual(new Set(['claude', 'calls-only']));
    expect(armed.filter(({ standing }) => standing === 'allowed').length).toBeGreaterThan(5);
  },
  120_000,
);
