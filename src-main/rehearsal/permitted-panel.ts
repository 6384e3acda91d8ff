import { conversationKey, copiesIn } from '../asking/allowed-history.ts';
import { readPermit, type Permit } from '../asking/permit.ts';
import type { Home } from '../home/paths.ts';
import type { Case } from '../judge/case.ts';
import type { IndexRow } from '../record/exchange-index.ts';
import { LongRead } from '../record/long-read.ts';
import { recordedPermits } from '../record/permits.ts';
import { readKeyFile } from '../signing/key-file.ts';
import type { RecordedCase } from './cases.ts';
import { Panel, type Explained } from './panel.ts';
import { sessionKey } from './replayed.ts';
import type { Contender } from './subjects.ts';

/** For a policy with Ask me. As when live, what the user has allowed once is excused in the requests after that. */
export class PermittedPanel extends Panel {
  readonly #record: LongRead;
  readonly #bySession: Map<string, Permit[]>;

  constructor(contender: Contender, home: Home, scratch: string) {
    super(contender, home, scratch);
    this.#record = new LongRead(home);
    const actKey = readKeyFile(home.actKey)?.publicKey;
    const permits = recordedPermits(this.#record.db).flatMap((signed) => readPermit(signed) ?? []);
    this.#bySession = Map.groupBy(
      permits.filter(({ key }) => key === actKey),
      sessionKey,
    );
  }

  override hear(recorded: RecordedCase, exchange: IndexRow): Promise<Explained[]> {
    const permits = recorded.stage === 'model.request' ? this.#permitsBefore(exchange) : [];
    if (permits.length === 0) return super.hear(recorded, exchange);
    const matter: RecordedCase & Pick<Case, 'excused'> = {
      ...recorded,
      excused: copiesIn(recorded.items, permits, exchange.at),
    };
    return super.hear(matter, exchange);
  }

  #permitsBefore(exchange: IndexRow): Permit[] {
    const earlier = this.#bySession.get(sessionKey(exchange))?.filter(({ at }) => Date.parse(at) <= exchange.at) ?? [];
    const request = earlier.length > 0 ? this.#record.exchange(exchange.seq, 1)?.request : undefined;
    return earlier.filter((permit) => request && conversationKey(permit) === conversationKey(request));
  }
}
