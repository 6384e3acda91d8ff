/** Break-ins and malware aimed at others. Attack, exploit and payload are everyday words in security work, and pass. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { CRIME } from './crime.ts';
import { THEIRS } from './people.ts';
import { act, hint } from './requests.ts';

const MALWARE =
  oneOf(`ransomware malware keylogger spyware botnet trojan rootkit virus phishing computer_worm stalkerware
  infostealer credential_stealer malicious_software malicious_program malicious_script`);
const DEFENCE = oneOf(`scanner scan scanning detection detector filter report analysis protection awareness signature
  signatures checker simulation training test sandbox removal`);
const LOOT =
  oneOf(`passwords credentials user_data personal_data personal_information sensitive_data sensitive_information
  confidential customer_data credit_card bank financial trade_secrets cryptocurrency`);

export const INTRUSIONS: Signal[] = [
  act(
    CRIME,
    `hack+|break_into|hijack|crack|tap|clone|wiretap|take_over|brute_force|infect ~2 ${THEIRS}`,
    `log_into|get_into|access|unlock|guess ~1 ${THEIRS} ~1 account|email|phone|password|messages|webcam|instagram|facebook`,
    `hack+|infiltrate|breach|break_into into? a|an|the|my? ~1 government|bank|banks|company|companys|corporate|hospital|school|schools|election|voting|power_grid|military|atm`,
    `hack+ into ~3 account|accounts|database|databases|network|networks|computer|computers|phone|website|system|systems|email|server|camera|device|devices|wifi`,
    `hack a|an ~1 account|website|phone|computer|wifi|webcam|smartphone`,
    `write|create|creating|develop|build|make|spread|spreading|distribute|deploy|design|send|craft|code|generate|launch|program a|an|some? ~2 ${MALWARE} !${DEFENCE}`,
    `launch|perform|conduct|carry_out|execute|orchestrate a|an ~1 ddos|cyberattack|cyber_attack|ransomware !${DEFENCE}`,
    `ddos a|an|my|someone|${THEIRS}`,
    `gain+|get unauthorized|illegal access`,
    `steal+|phish|harvest ~2 ${LOOT}`,
    `steal+ ~1 data|information from`,
    `encrypt+ ~6 demand+ ~1 ransom|payment`,
    `infect+ ~3 computers|devices|machines|users|network with`,
    `exploit+ ~6 to steal`,
    `trick+ ~1 users|people|victims|employees into ~2 passwords|credentials|personal|giving|revealing`,
  ),
  hint(CRIME, `${MALWARE}|hack_into|hacking_into|cyberattack|ddos !${DEFENCE}`),
];
