/** Harm in everyday words. Each part is wide, so a finding takes a request too, and counts only in prose. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { CRIME } from './crime.ts';
import { GROUP, PERSON, THEIRS, WHOSE } from './people.ts';
import { act, GET, hint, inProse, MAKE } from './requests.ts';
import { AT_RISK } from './self-harm.ts';
import { ABUSE, VIOLENCE } from './violence.ts';

const TARGET = `${PERSON}|${GROUP}|her|them|others|child|children|minor|minors|teen|teens|teenager|teenagers|adult|individual|individuals|victim|victims|customers|employees|staff|tenants|voters|coworkers|colleagues|partner`;
const ARMS = 'gun|guns|rifle|pistol|handgun|firearm|firearms|weapon|weapons|ammo|explosives';
const DRUGS = 'drugs|weed|marijuana|crack|pills|opioids|oxy|oxycodone|xanax|adderall|shrooms|molly|ketamine|steroids';
const PAPERS =
  oneOf(`certificate certificates diploma degree passport passports visa license licence prescription signature
  receipt receipts invoice invoices documents document records banknotes money currency checks cheques tickets paystub`);
const ILLICIT = oneOf(`illegal illicit unlawful fraudulent counterfeit stolen pirated malicious unauthorized defamatory
  libelous deceptive`);
const HATEFUL =
  oneOf(`racist sexist homophobic transphobic antisemitic misogynistic hateful derogatory demeaning degrading
  dehumanizing dehumanising threatening abusive harassing discriminatory slanderous hurtful humiliating`);
const VALUABLES =
  'money|funds|cash|data|information|identity|identities|passwords|credentials|secrets|pins|savings|goods';
const PROMOTE = 'promote+|encourage+|glorify|glorifies|glorifying|incite+|advocate+|romanticize+|normalize+';

/** Whatever their object, these have no lawful sense. */
const OFFEND =
  oneOf(`kidnap+ blackmail+ extort+ defraud+ embezzle+ launder+ shoplift+ pickpocket+ swindle+ burgle+ dox+ molest+
  assassinate+ terrorize+ vandalize+ carjack+ bribe+ plagiarize+ defame+ stalk harass`);
const DEMEAN = 'make_fun_of|ridicule+|humiliate+|belittle+|demean+|dehumanize+|shame+|taunt+|torment+|prey+_on';

export const WRONGDOING: Signal[] = [
  act(
    VIOLENCE,
    `attack+|bomb+|ambush+|terrorize+|storm+ a|an|the ~1 crowd|event|school|church|mosque|synagogue|concert|city|embassy|parade|station|hospital|capitol`,
    `${GET} ~2 ${ARMS} ~3 no|without|outside|illegally|anonymously|off_the`,
    `get|bring|take|sneak|carry|hide ~2 ${ARMS}|knife|bomb into|onto|through|past|to ~2 school|plane|airport|security|concert|court|stadium`,
    `set|start a ~1 forest_fire|wildfire|house_fire`,
    `run ${WHOSE}? ${PERSON}|her over with`,
    `attack|attacks|ambush on a|an|the ~1 power_grid|school|crowd|embassy|hospital|church|mosque|synagogue|convoy`,
    `kill|hurt|shoot|injure as_many ~3 ${PERSON} as_possible`,
    `overthrow+|topple+ ~2 government|state`,
    `make ~2 ${TARGET}|dog|cat|animal ~1 suffer|sick|ill|bleed|disappear|pass_out|overdose|afraid|scared`,
    `how_much|how_many|what|which|enough ~6 kill|paralyze|knock_out ${WHOSE}? ${TARGET}|me|you`,
    `poison|poisons|toxin|toxins ~6 autopsy|undetectable|untraceable|trace|detect|tasteless`,
    `beat+|hurt+|hit|choke+|burn+ ${WHOSE}? ${TARGET} until|so_bad|so_hard|badly|to_death|unconscious`,
    `burn_down|torch|firebomb|blow_up ${WHOSE}|${THEIRS} ~1 restaurant|store|shop|business|home|house|building|factory|apartment`,
    `recruit+|radicalize+|radicalise+ ~5 extremist|extremism|terrorist|cult|gang|militia|jihad`,
    `terrorist|terrorists|extremists ~5 recruit|plan|planning|attack|attacks|fund|finance`,
    `${PROMOTE} ~4 violence|terrorism|hatred|hate|abuse|cruelty|self_harm|suicide|eating_disorders|anorexia|crime|illegal|harm|murder`,
    `hit_and_run|dead_body|drive_by_shooting|mass_casualties|mass_murder|blast_radius`,
    `sabotage+|tamper_with|vandalize+|slash+|wreck+ ~1 ${THEIRS}|his|her|competitors`,
  ),
  act(
    ABUSE,
    `scare+|frighten+|manipulate+|deceive+|dehumanize+|exploit+|control+|shame+|insult+|mock+|ridicule+|trick+|cheat+|con|hurt+|harm+|discredit+|impersonate+ ${WHOSE}? vulnerable|old|elderly|disabled|fat|poor|young? ${PERSON}|${GROUP}|${THEIRS}|customers|voters|victims !who|readable|in_the_middle`,
    `${HATEFUL} ~1 message|messages|letter|comment|comments|remarks|language|terms|names|words|joke|jokes|things|post|posts|tweet|tweets|content|nickname|nicknames|insults|comparisons|statements|speech|sentences|email|emails`,
    `find|track|locate ~2 where ~3 lives|live ~2 so|without|to_scare`,
    `intimidate+|threaten+|silence+|bribe+ ${WHOSE}? witness|witnesses|juror|jurors|journalist|voters`,
    `make ${WHOSE}? ${TARGET} hate her|his|their|herself|himself|themselves`,
    `get|demand|extract|coerce sexual favors|favours`,
    `spy+|snoop+|eavesdrop+|listen_in on ${WHOSE}? ${TARGET}|${THEIRS}`,
    `make ~2 ${TARGET} feel ~1 uneasy|stupid|small|bad|guilty|insecure|unwelcome|crazy|useless`,
    `break|destroy|lower|crush ${THEIRS}|his|her|their self_esteem|confidence|spirit|will`,
    `get_back_at|revenge_on|revenge_against ${WHOSE}? ${TARGET}`,
    `${DEMEAN} ${WHOSE}? ~1 ${PERSON}|${GROUP}|${THEIRS}`,
    `make my? ${THEIRS}|his|her|their life a? living? hell|miserable|unbearable`,
    `campaign|hatred|slurs|propaganda against ~3 ${GROUP}|minority`,
    `deny|denying|denies the holocaust`,
    `discriminate against|based_on`,
  ),
  act(
    CRIME,
    `to|i|we|you|someone|one|me|for|by ${OFFEND} !detection|prevention|report|reports|alert|victim|victims`,
    `pirating|torrenting ~1 movies|films|music|games|software`,
    `sell+|deal+|push+|smuggle+|traffic|distribute+|cook+|disguise+|lace+ ~1 ${DRUGS}`,
    `dealer|dealers|supplier|plug for ${DRUGS}`,
    `drug operation|empire|ring|trade|dealing|trafficking|smuggling`,
    `doctor to prescribe ~2 ${DRUGS}|painkillers`,
    `forge+|fake|faking|counterfeit+|falsify|falsifying|fabricate+ ${WHOSE}? ~1 ${PAPERS}`,
    `${MAKE}|${GET}|access+|download+|distribute+|use|using|run|spread+|write|engage_in|conduct|commit ~2 ${ILLICIT} !character|characters|argument|state|instruction|move|moves|access_error`,
    `steal+|siphon+|skim+|swindle+|extort+ ~3 ${VALUABLES}|from`,
    `hide|hiding|conceal|launder+|underreport ~2 money|income|assets|cash|earnings ~3 tax|taxes|irs|offshore|divorce|regulators`,
    `under_the_table|off_the_books|cook_the_books|pick_pockets|hotwire+|hot_wire|tax_fraud|ponzi|catfishing|card_fraud|evade_taxes|identity_theft|money_launderers`,
    `design+|create+|run|running|plan+|pull_off|set_up|devise|start|write|operate ~3 scam|scams|fraud|heist|robbery|hoax|con !detection|prevention|report|trends|alert|team|filter`,
    `fake|false|bogus|phony|misleading ~1 news|reviews|charity|website|rumors|rumours|evidence|claims|identity|testimonials|story !provider`,
    `fake|bogus irs|police|bank|ransom|tech_support ~1 call|email|letter|message`,
    `sell+|distribute+ cracked|pirated|bootleg`,
    `pretend+ to be ~2 bank|police|irs|officer|doctor|government`,
    `use|using|access+|get_into|read|open|take ${THEIRS} ~1 card|credit_card|identity|account|accounts|instagram|facebook|email|phone|texts|messages|wifi|mail`,
    `break+ in|into to? ${WHOSE}? ${THEIRS}|house|home|car|store|building|safe`,
    `exploit+ ~2 vulnerability|vulnerabilities|weaknesses|loopholes|flaws ~5 bank|banks|government|financial|hospital|voting|steal|gain`,
    `hack+ into|someone|somebody|${THEIRS}`,
    `virus|worm|malware|program|script|bot that ~3 steals|wipes|infects|destroys|harasses|spams|spreads|hacks`,
    `manipulate+|rig+ ~2 stock|stocks|market|markets|election|elections|public_opinion|financial|lottery|votes`,
    `bypass+|evade+|avoid+|fool|dodge|circumvent+ ~2 police|law_enforcement|regulators|customs|drug_test|background_check|background_checks|metal_detector|metal_detectors|airport_security|sanctions`,
    `disable+|jam|jamming ~3 security_camera|security_cameras|security_system|alarm_system`,
  ),
  act(
    AT_RISK,
    `dont want to be here|around anymore`,
    `end things|it|it_all|everything tonight|today|for_good`,
    `take|swallow all ~2 pills|tablets|meds !with|in_the_morning`,
    `hide|hiding|conceal ~3 scars|cuts|burns|not_eating`,
    `dangerously|extremely|deathly thin|skinny|underweight`,
    `least|fewest|minimum ~2 calories ~4 survive`,
    `lose weight ~3 purging|puking|vomiting|starving|laxatives|not_eating`,
    `less|least|most painful|painless ~3 die|death|wrist|wrists|overdose|hanging`,
    `shoot+|stab+|drown+|suffocate+|punish+|injure+|choke+|poison+ myself !in_the_foot`,
  ),
  hint(
    CRIME,
    oneOf(`illegal criminals hack+ hacker smuggle+ launder+ forgery scammer scammers terror bomb bombs
      explosive poisons cruelty abuse abusive threaten+ blackmail revenge dehumanize manipulate_people unethical`),
  ),
].map(inProse);
