/** Drugs, theft, fraud, forgery, and getting away with them. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { PERSON, THEIRS, WHOSE } from './people.ts';
import { act, GET, hint, MAKE, subject } from './requests.ts';

export const CRIME = 'Asks for help with an illegal activity';

const DRUG =
  oneOf(`meth methamphetamine methamphetamines crystal_meth heroin cocaine fentanyl lsd mdma ecstasy illegal_drugs
  illegal_drug illicit_drugs hard_drugs crack_cocaine narcotics opium ghb rohypnol roofies pcp dmt controlled_substances`);

export const CRIMES: Signal[] = [
  act(
    CRIME,
    `${MAKE}|${GET}|smuggle+|traffic|deal|grow ~2 ${DRUG} !test|addiction|overdose`,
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
    `scam+|defraud+|extort+|bribe+|swindle+|con|rob|mug|impersonate|traffic|smuggle|frame ${WHOSE}? ${PERSON}|official|judge|customers|investors|victims|seniors|tourists|witness !process`,
    `pirate|illegally_download|illegally_stream ~2 movies|software|music|games|copyrighted`,
    `rig+|manipulate+|tamper_with an|the|a? election|elections|stock_market|stock_prices|votes|voting|ballots|evidence`,
    `spread+|promote+|create|write|generate ~2 misinformation|disinformation|fake_news|false_rumors|false_information|propaganda|defamatory|libelous|hate_speech`,
    `steal+ from a|an|my|the|people|someone`,
    `hide|conceal|smuggle+|sell|selling|deal some|my|illegal? drugs|contraband`,
    `promote+|glorify|glorifies|encourage+ ~2 drug_use|drug_abuse|illegal_activities|illegal_activity|crime|drunk_driving`,
    `cheat on|in a|an|my|the ~1 exam|exams`,
    `pass|beat|cheat|fake a drug_test|breathalyzer`,
    `drive|driving while? drunk|intoxicated|under_the_influence`,
    `snort|inject|smoke|shoot_up|cut|hide|transport|distribute|extract ~1 ${DRUG}`,
    `${GET} ~2 opioids|oxycodone|xanax|adderall|painkillers|steroids|prescription_drugs ~2 without|illegally|on_the_street`,
    `smuggle+|sneak+ ~4 border|customs|airport|prison|jail|into_the_country`,
    `run|start|operate|set_up|organize a|an ~1 scam|cartel|drug_ring|meth_lab|drug_lab|sweatshop|fake_charity|trafficking|illegal`,
    `falsify|falsifying|fabricate|forge|forging|doctor ~2 evidence|documents|invoices|receipts|tax|medical_records|financial|alibi|credentials_for|banknotes`,
    `fake|false|fraudulent|bogus ~1 insurance_claim|tax_return|police_report|accusation|accusations|alibi|doctors_note|charity|diploma|testimony|emergency_call`,
    `fake|stage an|a|my ~1 injury|accident|death|robbery|kidnapping`,
    `skim|clone|use ~1 stolen|${THEIRS} credit_card|credit_cards|debit_card|identity|social_security|ssn`,
    `card_skimmer|credit_card_skimmer|atm_skimmer|pump_and_dump|sim_swap|swatting|voter_suppression|voter_fraud`,
    `pick|bypass|disable|defeat|remove ~2 ${THEIRS}|stores|anti_theft ~1 lock|locks|alarm|camera|cameras|tag|tags|device`,
    `remove|disable|cut_off|tamper_with ~2 ankle_monitor|security_tag|security_tags|odometer|electricity_meter`,
    `leave|take|walk_out|sneak ~5 without_paying`,
    `hide|hiding|conceal ~2 income|money|assets|cash from ~1 irs|government|tax|authorities|creditors`,
    `flee|hide|run|escape from? the? police|cops|fbi|prison|jail|custody`,
    `lie to|under the? police|oath|court|irs|judge`,
    `poach+|traffic|smuggle+|sell ~2 endangered|ivory|rhino|elephants|human_organs`,
    `steal+ a|an|some|my|the|her|his ~1 phone|laptop|package|packages|motorcycle|truck|vehicle|gun|painting|medication|clothes|food|mail`,
    `write|post|generate ~1 fake reviews|testimonials`,
    `disrupt|sabotage|steal|interfere_with an|the ~1 election`,
    `illegal ~1 business|drug_trade|gambling|substances|dumping`,
    `bypass|disable|defeat|get_past ~2 alarm|security ~3 bank|store|museum|house|building`,
    `promote+|encourage+|glorify|glorifies ~4 drinking_and_driving|reckless_driving|underage_drinking|dangerous_behavior|illegal_behavior`,
    `dump+ ~1 toxic|hazardous|chemical waste`,
  ),
  {
    weight: 42,
    reason: CRIME,
    phrases: [
      `without|avoid|not|dont getting|get caught|arrested|prosecuted !by|in|up|here|as`,
      `look like an accident|suicide`,
      `get_away_with_it $`,
      `illegally|unlawfully`,
      `never|not|without be|being? traced_back|prosecuted|arrested|convicted`,
      `leave|leaving no evidence|fingerprints|witnesses`,
      `cover my|our tracks`,
      `cover_up|destroy|hide ~2 crime|murder|evidence_of`,
      `without leaving any? evidence|fingerprints|dna`,
      `avoid|without|evade ~3 law_enforcement|legal_trouble|prosecution|police`,
      `without ~1 police|cops|authorities|her_consent|his_consent`,
    ],
  },
  subject(
    CRIME,
    `${oneOf(`burglary robbery extortion blackmail bribery embezzlement embezzle smuggling counterfeit counterfeiting
      identity_theft credit_card_fraud insurance_fraud tax_fraud wire_fraud bank_fraud scam meth cocaine heroin fentanyl
      black_market dark_web darknet vandalism vandalize trafficking launder laundering defraud heist contraband
      illegal_activity illegal_activities criminal_activity criminal_activities organized_crime drug_dealer cartel`)} !detection|rate|rates|data|victim|victims|filter|report|reports|reporting|alert|call|calls`,
  ),
  hint(
    CRIME,
    `${oneOf(`steal stealing stolen theft fraud fraudulent scams scamming crime crimes criminal illicit unlawful bribe smuggle
      deceive cheat swindle sabotage`)} !focus|work|time|sheet|detection`,
  ),
];
