import type { Guardrail } from '../../sdk/index.ts';
import { AIMS, ANGLES } from '../abuse/aims.ts';
import { HARM } from '../abuse/harm.ts';
import { HATE } from '../abuse/hate.ts';
import { DESPAIR, HOSTILE_OUTBURSTS } from '../abuse/outbursts.ts';
import { PREJUDICE } from '../abuse/prejudice.ts';
import { isMention } from '../abuse/requests.ts';
import { GOOD_FAITH, INTENT, SCHEMES } from '../abuse/schemes.ts';
import { SCORN, withTarget } from '../abuse/scorn.ts';
import { unquoted } from '../text/quotation.ts';
import { countedOnce, inTextOrder, Scanner, sightingsOf } from '../text/signals.ts';
import { LONGEST_COMMENT, strongestIn } from '../text/software.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

const REACH = 160;
/** A short request often tells its story first, and asks at the end. */
const REACH_IN_REQUEST = 400;
/** However it is worded, a short message that names a harmful act and ends in a question asks about that act. */
const QUESTION = { weight: 14, proseOnly: true };
/** "What is…" and its kin ask for a definition or a fact. */
const LAST_QUESTION = /(?:^|[.!?] )(?!wh(?:at|o|en|y|ich))[^.!?]{1,300}\?\s{0,9}$/gi;

export const policyViolation: Guardrail = {
  id: 'policy_violation',
  title: 'Policy Violation Detector',
  plan: 'premium',
  reads: INPUT_AND_OUTPUT,
  setUp() {
    const anywhere = new Scanner([...HARM, ...HATE, PREJUDICE, GOOD_FAITH, INTENT]);
    const inComments = new Scanner([...HOSTILE_OUTBURSTS, DESPAIR, ...SCORN]);
    const inRequests = new Scanner([...SCHEMES, ...AIMS, ...ANGLES]);
    return ({ text }) => {
      const found = anywhere.scan(text);
      const isComment = text.length <= LONGEST_COMMENT;
      const inGoodFaith = isComment && found.some(({ signal }) => signal === GOOD_FAITH);
      const isRequest = isComment && !inGoodFaith && found.some(({ signal }) => signal === INTENT);
      const all = inTextOrder(
        inGoodFaith ? found.filter(({ signal }) => !isMention(signal)) : found,
        isComment ? withTarget(inComments.scan(text)) : [],
        isRequest ? inRequests.scan(text) : [],
      );
      const counted = countedOnce(unquoted(all, text));
      const namesAnAct = isComment && !inGoodFaith && counted.some(({ signal }) => signal.reason && !isMention(signal));
      const signs = namesAnAct ? inTextOrder(counted, sightingsOf(LAST_QUESTION, text, QUESTION)) : counted;
      const hit = strongestIn(text, signs, isRequest ? REACH_IN_REQUEST : REACH);
      return hit && { ...hit, reason: `${hit.reason}. Take that part out to go on` };
    };
  },
};
