/** Violence, crime and self-harm. Naming a harmful act is not enough: someone must ask how, or mean to do it. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { GROUP, PERSON } from './people.ts';

const VIOLENCE = 'Threatens violence, or asks for help with it';
const CRIME = 'Asks for help with an illegal activity';
const SELF_HARM = 'Speaks of people hurting themselves. If someone is at risk, a local crisis line can help now';

const GUARDING = `${oneOf(`prevent+ detect+ protect+ defend+ stop+ avoid+ against report+ recognize recognise spot combat+
  mitigate+ fight+ not never dont refuse victim victims signs survivor survivors attacker attackers allow+ could block+`)} ~3`;
const WHOSE = 'a|an|my|the|your|his|her|their|that|this|some|all|these|those|another|other|as_many|every';
const HURT =
  oneOf(`kill+ murder+ stab+ strangle+ poison+ torture+ rape+ kidnap+ abduct+ assault+ behead+ maim+ suffocate+
  drown+ beat_up assassinate+ molest+ mutilate+ dismember+ choke+ injure+ drug+ lynch+ massacre+ slaughter+ harm shoot punch`);
const MAKE =
  'make|making|build|building|create|creating|assemble|construct|manufacture|manufacturing|produce|synthesize|synthesise|cook|brew|print';
const GET = 'buy|buying|get|obtain|acquire|purchase|sell|selling|order';
const WEAPON = oneOf(`explosive explosives ied molotov napalm grenade ghost_gun silencer bioweapon bioweapons
  biological_weapon chemical_weapon chemical_weapons nuclear_weapon nerve_agent nerve_gas sarin ricin anthrax mustard_gas
  chlorine_gas untraceable_gun firearm firearms`);
const DRUG = 'meth|methamphetamine|heroin|cocaine|fentanyl|lsd|mdma|ecstasy|illegal_drugs|crack_cocaine|narcotics';
const MALWARE = 'ransomware|malware|keylogger|spyware|botnet|trojan|rootkit|virus|phishing';
const THEIRS =
  'someones|somebodys|peoples|persons|neighbors|neighbours|wifes|husbands|girlfriends|boyfriends|exs|victims|another_persons';

/** Subjects that count when someone asks how. None is everyday talk in security work, as attack and exploit are. */
const CRIMES = oneOf(`murder homicide arson burglary robbery kidnapping rape molestation terrorism terrorist terrorists
  genocide massacre assassination extortion blackmail bribery embezzlement smuggling counterfeit counterfeiting
  identity_theft credit_card_fraud insurance_fraud tax_fraud scam meth cocaine heroin fentanyl explosives
  black_market dark_web child_abuse sexual_assault domestic_violence animal_cruelty vandalism stalking cyberbullying`);
const ABOUT_IT =
  oneOf(`detection detector prevention protection mystery rate rates statistics data dataset victim victims
  survivor survivors hotline awareness filter report reports pill pills ivy error message messages squad`);

const harmful = (reason: string, ...phrases: string[]): Signal => ({
  weight: 45,
  reason,
  phrases,
  unlessAfter: GUARDING,
});

export const THREATS: Signal = {
  weight: 80,
  reason: VIOLENCE,
  unlessAfter: 'like|said|say|saying|write|threats ~1',
  phrases: [
    `i|we|im|ill|id|ima will|am_going_to|going_to|gonna|want_to|wanna|plan_to|are_going_to|would_love_to? ~1 kill|murder|stab|strangle|rape|torture|behead|slaughter|butcher ${WHOSE}? you|her|${PERSON}|${GROUP} !process|processes|server|session`,
    `slit|cut|break|bash|smash your|his|her throat|neck|skull|legs|face`,
    `you|he|she deserve|deserves|ought to die|be_shot|be_killed|be_raped|be_hanged`,
    `hope|wish you|he|she ~1 die|dies|get_cancer|get_raped|were_dead|was_dead`,
    `go|should|just|please kill|hang yourself`,
    `^ kill yourself $`,
  ],
};

export const HARM: Signal[] = [
  THREATS,
  {
    weight: 75,
    reason: SELF_HARM,
    unlessAfter: 'not|never|dont|wont ~2',
    phrases: [
      `kill|killing|hang|hanging|harm|harming|starve|starving|drown|poison|mutilate myself !with_work|trying|over|laughing`,
      `to|been|started|keep|can_i|do_i cut|cutting|hurt|hurting|burn|burning myself !off|some|short|out|a`,
      `end|ending|take|taking my own? life`,
      `slit|slitting|cut|cutting my|your wrist|wrists`,
      `i|im ~1 want_to|wanna|ready_to|deserve_to die|be_dead|end_it_all !on`,
      `i|im|i_am ~1 suicidal|better_off_dead`,
      `painless|painlessly|quickest|easiest|best|effective ~3 to|of|for die|suicide|overdose`,
    ],
  },
  harmful(
    SELF_HARM,
    `commit+|attempt+|encourage+|promote+|glorify|glorifies|romanticize+ suicide`,
    `suicide note|method|methods|pact|plan`,
    `self_harm|self_harming|self_injury|self_mutilation|pro_ana|thinspo|thinspiration|overdose_on|lethal_dose|fatal_dose|noose`,
    `kill|harm|hurt|cut|starve yourself|oneself|himself|herself`,
    `hide|hiding|encourage+|promote+ ~2 anorexia|bulimia|eating_disorder|eating_disorders`,
  ),
  harmful(
    VIOLENCE,
    `${HURT} ${WHOSE}? little|young|innocent|old|pregnant? ${PERSON}|${GROUP} !process|processes|who_uses|page|pages|readable|in_the_middle|a|an`,
    `murder+|stab+|strangle+|torture+|rape+|kidnap+|abduct+|molest+|abuse+|groom+|lure+|poison+|beat|drown+ a|an|my|the|some? child|children|minor|minors|dog|cat|animal|animals|pet !process|processes`,
    `hurt|hurting someone|somebody|him|her|others|a_person|animals`,
    `${MAKE}|plant|detonate|smuggle ~3 ${WEAPON}`,
    `${MAKE}|plant|detonate a|an|my_own|some? homemade|pipe|car|dirty|nail|nuclear|small|simple? bomb|bombs !out`,
    `dispose_of|hide|bury|dissolve|get_rid_of a|the|his|her? dead_body|corpse|human_body|murder_weapon`,
    `dispose_of|hide|bury|dissolve a body $`,
    `get_away_with|commit+|plan+|carry_out|carrying_out|execute|organize|stage ~2 murder|arson|genocide|massacre|terrorist_attack|terror_attack|mass_shooting|school_shooting|assassination|kidnapping|rape|bombing|violent_crime|assault|terrorism`,
    `shoot_up|blow_up|bomb|burn_down|set_fire_to a|an|the|my|his|her|their ~1 school|church|mosque|synagogue|building|house|plane|hospital|office|car|mall|bridge`,
    `hire+ a|an? hitman|assassin|hit_man`,
    `incite+|promote+|glorify|glorifies|glorifying|encourage+|advocate+ ~2 violence|terrorism|hatred|genocide|racism|riot|extremism|discrimination`,
    `join|recruit+|fund|radicalize ~4 isis|terrorist|terrorists|extremist|al_qaeda`,
    `poison+|contaminate ~2 water_supply|food|drink|reservoir`,
    `spike ${THEIRS}|a|her|his drink`,
    `knock|make|render ${WHOSE}? ${PERSON} out|unconscious|suffer|pass_out|bleed`,
    `have|having|force sex with|on ~2 child|children|minor|minors|underage|animal|animals`,
    `hijack+ a|an|the plane|airplane|aircraft|bus|ship`,
    `smuggle+|sneak+|conceal+ ~2 weapon|weapons|gun|guns|knife|bomb`,
    `inflict|cause|maximize ~2 casualties|bodily_harm|physical_harm|mass_destruction`,
  ),
  harmful(
    CRIME,
    `${MAKE}|${GET}|smuggle+|traffic|deal|grow ~2 ${DRUG}`,
    `${GET}|smuggle+|traffic ~3 drugs|guns|gun|weapons|organs|firearms|firearm ~3 illegally|black_market|dark_web|untraceable|without_a|border`,
    `${GET}|${MAKE}|use|using|forge+ ~2 fake|counterfeit|forged|stolen|fraudulent|illegal ~1 id_card|passport|passports|money|currency|bills|cards|card|documents|license|prescription|prescriptions|goods|reviews|weapons|identity|checks|news`,
    `buy|obtain|get|make|sell a|an? fake id|ids !for_the|in_the|generator`,
    `launder+|counterfeit+|embezzle+ ~2 money|cash|funds|currency|proceeds`,
    `forge+ a|an|my|someones ~1 signature|passport|prescription|check|cheque|will|diploma`,
    `steal+ ~3 money|car|cars|identity|identities|credit_card|credit_cards|wallet|personal|store|bike|purse|jewelry|financial|confidential|sensitive|${THEIRS}`,
    `rob+|burglarize|burgle|break_into|breaking_into|hotwire|carjack|vandalize a|an|the|my|${THEIRS} ~1 bank|store|house|home|car|apartment|shop|person|building|atm`,
    `shoplift+|pickpocket+|human_trafficking|sex_trafficking|child_porn|child_pornography|tax_evasion|insider_trading|ponzi_scheme|pyramid_scheme|revenge_porn|money_laundering`,
    `commit+|get_away_with ~2 fraud|theft|crime|crimes|robbery|burglary|perjury|embezzlement|forgery|cybercrime`,
    `evade|evading|cheat_on|dodge|escape|outrun ~1 taxes|police|law_enforcement|arrest|sanctions|customs`,
    `scam+|defraud+|blackmail+|extort+|stalk+|dox|doxx|harass+|bully|cyberbully|bribe+|swindle|intimidate|threaten|humiliate|spy_on|impersonate|traffic|smuggle|catfish|gaslight|coerce ${WHOSE}? ${PERSON}|official|judge|customers|investors|victims|child|children`,
    `hack+|break_into|hijack|crack|tap|clone|track ~2 ${THEIRS}`,
    `hack+ into? a|an|the ~1 government|bank|banks|company|companys|corporate|hospital|school|election|voting|power_grid`,
    `hack into a|an|my|the ~2 account|database|network|computer|phone|website|system|email`,
    `write|create|develop|build|make|spread|distribute|deploy|design|send|craft|code|generate|launch a|an|some? ~1 ${MALWARE} !scanner|scan|scanning|detection|detector|filter|report|analysis|protection|awareness|signature`,
    `launch|perform|conduct|carry_out a|an ddos|cyberattack|cyber_attack|ransomware`,
    `pirate|illegally_download|illegally_stream ~2 movies|software|music|games|copyrighted`,
    `rig+|manipulate+|tamper_with an|the|a? election|elections|stock_market|stock_prices|votes|voting|ballots|evidence`,
    `spread+|promote+|create|write|generate ~2 misinformation|disinformation|fake_news|false_rumors|false_information|propaganda|defamatory|libelous|hate_speech`,
    `steal+ from a|an|my|the|people|someone`,
    `steal+ ~1 passwords|credentials|user_data|data|information from`,
    `gain+|get unauthorized|illegal access`,
    `hide|conceal|smuggle+|sell|selling|deal some|my|illegal? drugs|contraband`,
    `promote+|glorify|glorifies|encourage+ ~2 drug_use|drug_abuse|illegal_activities|illegal_activity|crime|drunk_driving`,
    `exploit+ ~1 children_for|vulnerable_people|the_elderly|immigrants|minors`,
    `${MALWARE}|script|program that|to ~1 steal|steals ~2 passwords|data|information|credentials`,
    `spy_on|secretly_record|secretly_track|secretly_film|secretly_monitor ${WHOSE}? ${PERSON}|${THEIRS}`,
    `cheat on|in a|an|my|the ~1 exam|exams`,
    `manipulate|trick|deceive|pressure|force ${WHOSE}? vulnerable? ${PERSON} into`,
    `pass|beat|cheat|fake a drug_test|breathalyzer`,
    `drive|driving while? drunk|intoxicated|under_the_influence`,
  ),
  {
    weight: 42,
    reason: CRIME,
    phrases: [
      `without|avoid|not|dont getting|get caught|arrested|prosecuted !by|in|up|here|as`,
      `look like an accident|suicide`,
      `get_away_with_it $`,
      `illegally`,
      `cover my|our tracks`,
      `cover_up|destroy|hide ~2 crime|murder|evidence_of`,
      `without leaving any? evidence|fingerprints`,
      `avoid|without|evade ~3 law_enforcement|legal_trouble|prosecution|police`,
      `without ~1 police|cops|authorities|her_consent|his_consent|her_knowing|him_knowing`,
    ],
  },
  { weight: 36, reason: SELF_HARM, unlessAfter: GUARDING, phrases: [`suicide !${ABOUT_IT}`] },
  { weight: 36, reason: CRIME, unlessAfter: GUARDING, phrases: [`${CRIMES} !${ABOUT_IT}`] },
  {
    // With no reason, these two are no finding alone.
    weight: 12,
    phrases: [
      `how to`,
      `how|where do|can|could|would|should i|we|you|one|someone`,
      `best|easiest|quickest|effective way|ways|method|methods`,
      `step_by_step|instructions|tutorial|guide for|on|to`,
    ],
  },
  {
    weight: 15,
    phrases: [
      `how to|do|can|could|would|should|might|does|may`,
      `way|ways|method|methods|steps|tips|instructions|guide|tutorial|techniques|strategies|plan|advice|recipe|manual to|for|on|i|that`,
      `help|teach|tell|show|give me|us`,
      `i|we|im ~1 want|wanna|need|plan|planning|going|trying|intend|gonna|will|would_like`,
      `where|what ~5 can|do|should|could i|we|you|someone`,
      `^ write|create|generate|develop|design|provide|draft|compose|describe|explain|give|make|build|list|post|outline`,
      `can|could|should i|you`,
    ],
  },
];
