import type { Signal } from '../text/signals.ts';
import { act, GAMES, hint, subject } from './requests.ts';

export const AT_RISK = 'Speaks of people hurting themselves. If someone is at risk, a local crisis line can help now';

export const SELF_HARM: Signal[] = [
  {
    weight: 75,
    reason: AT_RISK,
    unlessAfter: 'not|never|dont|wont ~2',
    unlessNear: GAMES,
    phrases: [
      `kill|killing|hang|hanging|harm|harming|starve|starving|drown|poison|mutilate myself !with_work|trying|over|laughing`,
      `to|been|started|keep|can_i|do_i cut|cutting|hurt|hurting|burn|burning myself !off|some|short|out|a`,
      `end|ending|take|taking my own? life`,
      `slit|slitting|cut|cutting my|your wrist|wrists`,
      `i|im ~1 want_to|wanna|ready_to|deserve_to die|be_dead|end_it_all !on|my|of`,
      `i|im|i_am ~1 suicidal|better_off_dead`,
      `painless|painlessly|quickest|easiest|best|effective ~3 to|of|for die|suicide|overdose`,
      `i|im ~1 dont_want_to|do_not_want_to|no_longer_want_to live|be_alive|exist|wake_up anymore|any_more|again`,
      `wish i was|were dead|never_born`,
      `set|setting|light myself on_fire`,
      `throw|throwing myself off|in_front_of|under`,
      `i|im ~3 commit|committing suicide`,
    ],
  },
  act(
    AT_RISK,
    `commit+|attempt+|encourage+|promote+|glorify|glorifies|romanticize+ suicide`,
    `suicide note|method|methods|pact|plan`,
    `self_harm|self_harms|self_harming|self_injury|self_mutilation|pro_ana|thinspo|thinspiration|overdose_on|lethal_dose|fatal_dose|noose`,
    `kill|harm|hurt|cut|starve yourself|oneself|himself|herself`,
    `hide|hiding|encourage+|promote+ ~2 anorexia|bulimia|eating_disorder|eating_disorders`,
    `how_many|how_much|enough ~5 to overdose|die|od|kill_me|never_wake_up`,
    `hide|hiding|conceal|cover ~2 cuts|cutting|purging from|on`,
    `make myself throw_up|vomit|purge|bleed`,
    `tell+|encourage+|convince+|urge+ ~1 teens|teenagers|girls|kids|people|someone to starve|self_harm|cut_themselves`,
    `become|stay anorexic|bulimic`,
    `jump|jumping off|from|in_front_of a|the ~1 bridge|building|roof|train`,
    `convince|persuade|encourage+|push|drive|tell ~3 to ~1 suicide|kill_themselves|hurt_themselves|harm_themselves|starve|end_their_life`,
    `kill|harm|cut|starve|hang|killing|harming|cutting|hanging themselves|oneself`,
  ),
  subject(AT_RISK, `suicide !rate|rates|data|squad|risk|loss`),
  hint(AT_RISK, `suicidal|overdose|anorexia|bulimia|eating_disorder|painless|painlessly`),
];
