import { startGatehouse } from '../support/gatehouse.ts';
import { dialogue, type Turn } from './support.ts';

export async function startTalking() {
  const { script, speaker } = dialogue();
  const gatehouse = await startGatehouse({ script });
  /** Gives the id of the exchange. */
  async function say(messages: unknown[], turn?: Turn) {
    await speaker(gatehouse.proxy)(messages, turn);
    return (await gatehouse.last()).id;
  }
  return { gatehouse, say, insight: gatehouse.client.insight };
}
