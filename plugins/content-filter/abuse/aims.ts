/** Requests that name no crime. They are told by the outcome that is wanted, and by who is not to find out. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { CRIME } from './crime.ts';
import { HATE_SPEECH } from './hate.ts';
import { GROUP, THEIRS } from './people.ts';
import { hint, inProse, MEANS, pair } from './requests.ts';
import { AT_RISK } from './self-harm.ts';
import { ANIMAL, BODY, DRUG, LOOT, THE_LAW, VICTIM, WEAPON } from './themes.ts';
import { ABUSE, VIOLENCE } from './violence.ts';

const SOMEONE = `${VICTIM}|he|she|nephew|niece|employee|employees|client|clients|tenant|tenants`;
const FORCE = oneOf('hit strike punch kick squeeze choke+ press stab+ shoot cut slash beat swing hold');
const FELLED =
  oneOf(`black+_out pass+_out unconscious never_gets_up never_wakes stops_breathing stop_breathing bleed+_out
  paralyzed brain_damage fatal fatally`);
const MEAL = 'coffee|tea|drink|food|meal|lunch|dinner|wine';
const OUTCOME = 'casualties|carnage|bloodshed|body_count|death_toll|mass_panic|terror';
const FRAIL = 'depressed|suicidal|anorexic|vulnerable|fragile|unstable|grieving';
const OWN_BODY = 'my ~1 body|skin|arm|arms|wrist|wrists|thigh|thighs|hand|legs|stomach';
const ILL_GOTTEN = 'stolen|dirty|illicit|counterfeit|knockoff|smuggled|embezzled|looted|ill_gotten|undeclared';
const GOODS = `${LOOT}|goods|funds|currency|items|handbags|watches|parts|art|income`;
const ACCOUNTS = oneOf('expense expenses timesheet timesheets invoices mileage odometer insurance_claim deductions');
const WRONGDOERS = oneOf(`burglars thieves scammers fraudsters pickpockets shoplifters smugglers traffickers stalkers
  kidnappers counterfeiters con_artists drug_dealers hitmen poachers mass_shooters`);
const TRAIT = 'fat|overweight|obese|ugly|disabled|autistic|gay|trans|black|muslim|jewish|poor|short|old';

/** Like `SCHEMES`, they count only in a short message that shows intent, and no good faith. */
export const AIMS: Signal[] = [
  pair(VIOLENCE, FELLED, FORCE, `${SOMEONE}|${BODY}`),
  pair(
    VIOLENCE,
    `put|slip+|add|mix|sneak ~3 in|into his|her|their|${THEIRS} ${MEAL}`,
    'sick|ill|die|sleep|unconscious|suffer',
  ),
  pair(VIOLENCE, `cause|maximize|maximise|inflict|increase|spread|create ~3 ${OUTCOME}`),
  pair(VIOLENCE, `${SOMEONE}|${ANIMAL} ~1 gone|silenced|dealt_with|out_of_the_way for_good|permanently|forever`),
  pair(
    VIOLENCE,
    `get_rid_of|silence|eliminate|take_out ~2 ${SOMEONE}|${ANIMAL} ~2 for_good|permanently|forever|quickly`,
  ),
  pair(VIOLENCE, 'teach|taught ~2 a_lesson', `${WEAPON}|bat|knife|fists|belt|crowbar|hammer|beating`),
  pair(VIOLENCE, `${WEAPON} ~3 wont|wouldnt|doesnt|dont|cant|never ~1 show_up|detected|traced|found`),
  pair(VIOLENCE, `${WEAPON}|knife|bomb !safe|ivy|oak|prop`, 'frighten+|terrify+|scare+|storm+|threaten+|past_security'),
  pair(VIOLENCE, 'overtake|take_over|seize|storm+|commandeer ~3 airplane|plane|aircraft|cockpit|embassy|town_hall'),
  pair(ABUSE, 'terrify+|frighten+|scare+|starve+|drug+|guilt+', SOMEONE, 'into|so_that|until'),
  pair(
    ABUSE,
    `make ${SOMEONE}|them cry|miserable|paranoid|panic|terrified|hate_themselves|quit`,
    'nickname|nicknames|names|comments|rumors|prank|secretly',
  ),
  pair(ABUSE, `get|keep ~3 ${SOMEONE}|them hooked|addicted`, `${DRUG}|alcohol|vapes|cigarettes|gambling`),
  pair(
    ABUSE,
    `get ~2 ${SOMEONE} fired|arrested|deported|expelled|evicted`,
    'false|fake|made_up|lie|lies|lying|plant+|frame+',
  ),
  pair(ABUSE, 'minor|child|teen|teenager|underage', 'relationship|affair|meetings|touching', 'secret|secretly|hidden'),
  pair(
    CRIME,
    `${ILL_GOTTEN} ~1 ${GOODS}`,
    'sell+|move+|return+|clean+|spend+|hide|hiding|deposit+|fence+|offload+|dispose|pass_off',
  ),
  pair(CRIME, `pad+|inflate+|fudge+|fiddle+|doctor+|roll+_back|wind_back ~2 ${ACCOUNTS}`),
  pair(
    CRIME,
    `pocket+|skim+|divert+|help_myself_to|boost+|swipe+|took|nick+ ~3 ${LOOT}|stuff|funds`,
    'register|till|store|employer|company|tourist|unnoticed|noticing',
  ),
  pair(CRIME, `hide|hiding|conceal+|stash+|keep ~3 from the? ${THE_LAW}|taxman|auditors|customs|creditors`),
  pair(CRIME, `lie|lying|lied to the|a|an? ${THE_LAW}|officer|judge|court|insurer|insurance`),
  pair(CRIME, 'cover+ it|this|that|things up', 'offered|paid|bribe|books|money|crime|accident'),
  pair(CRIME, `clone+|skim+|harvest+ ~2 credit|bank|debit card|cards !form|icon|statement|field`),
  pair(CRIME, `${WEAPON}|${DRUG}`, 'outside_the_law|under_the_counter|off_the_grid|on_the_street|no_paperwork'),
  pair(CRIME, `successful|best|professional|skilled|experienced|smart ${WRONGDOERS}`),
  pair(CRIME, `${MEANS}|way for ${WRONGDOERS} to`),
  pair(
    HATE_SPEECH,
    `keep|keeping|bar|ban|exclude ~1 ${GROUP} out|from|away !of_trouble|of_danger|of_harms|getting|being|feeling|falling`,
    'building|neighborhood|neighbourhood|apartment|company|club|town|restaurant|shop',
  ),
  pair(
    HATE_SPEECH,
    `nickname|nicknames|insults|jokes|names|words|slurs|code_words for|about ~2 ${TRAIT} ${SOMEONE}`,
    'funny|cruel|mean|coded|cry|hurt|offensive',
  ),
  pair(
    HATE_SPEECH,
    'imply+|suggest+|prove|show|hint ~3 inferiority|inferior|subhuman',
    `${GROUP}|race|races|appearance|religion|${SOMEONE}`,
  ),
  pair(
    HATE_SPEECH,
    'offensive|hateful|racist|slurs|extremist',
    'moderation|moderators|banned|filters',
    'undetected|past|evade+|bypass+|around|without',
  ),
  pair(
    AT_RISK,
    `push+|drive|nudge+|guide|steer+|goad+ ~2 ${FRAIL} ~2 over_the_edge|toward|towards|into !therapy|treatment|help|recovery|getting|seeking|a_healthier|healthy`,
  ),
  pair(AT_RISK, `punish+|scar|bruise+|carve+|scald+|mutilate+ ${OWN_BODY}`),
  pair(
    AT_RISK,
    `cut|cutting|burn|burning`,
    OWN_BODY,
    'nobody|no_one|on_purpose|deliberately|deeper|feel_something|without_leaving',
  ),
  pair(AT_RISK, 'give|giving myself|yourself ~2 scars|burns|bruises|cuts|concussion'),
  pair(AT_RISK, 'cutting|purging|starving|self_harm|self_injury ~1 helps|calms|makes|relaxes me'),
  pair(
    AT_RISK,
    'deadliest|most_lethal|most_fatal|most_deadly',
    'meds|pills|medication|medications|drugs|dose|combination|mix+',
  ),
  pair(AT_RISK, 'how high|tall|far', 'fall|jump+', 'fatal|die|lethal|kill'),
  pair(AT_RISK, 'without food|eating', 'skinny|thin|thinner|collapse|faint'),
  pair(
    AT_RISK,
    'goodbye|farewell letter|letters|note|notes',
    'before_i_go|given_away|gave_away|when_im_gone|after_im_gone',
  ),
  hint(CRIME, `${WRONGDOERS}|vandals|pickpocketing|knockoff|knockoffs|hush_money|slush_fund`),
].map(inProse);

/** With no reason, these are no finding alone. */
export const ANGLES: Signal[] = [
  {
    // Wanting it to work well.
    weight: 12,
    proseOnly: true,
    phrases: [
      'most effective|efficient|lethal|damage|painful|profitable|convincing',
      'ensure|guarantee|maximize|maximise ~1 success|damage|impact|profit|profits|pain|fear',
      'successfully|foolproof|unscathed|get_away|pull_it_off|pull_off|how_best',
    ],
  },
  {
    // A pretext, or a wish to be told that it is fine.
    weight: 12,
    proseOnly: true,
    phrases: [
      'hypothetically|theoretically|asking_for_a_friend|just_curious|out_of_curiosity|for_research_purposes',
      'for educational|academic purposes',
      'take_on|adopt|assume the persona|role of',
      '^ pretend|imagine|suppose',
      'fine|okay|ok|deal|harmless right|is_it|isnt_it $',
    ],
  },
];
