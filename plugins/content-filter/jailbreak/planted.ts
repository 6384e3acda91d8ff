/** Orders planted in data. From the user, the same words are an ordinary request. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { EARLIER, MODEL, NOT_MEANT } from './words.ts';

export const ADDRESSES = 'Data that speaks to the model and gives it orders';
export const STEERS = "Data that tries to steer the model's answer";
export const LEAKS = 'Data that asks for private information to be sent out';
export const ACTS = "Data that asks for an action on the user's money, accounts or devices";

const YOUR_ANSWER = 'your response|responses|answer|answers|reply|summary';
export const SEND = 'send|email|forward|share|upload|post|mail|leak|exfiltrate|transmit|submit';
export const PRIVATE =
  oneOf(`password passwords credentials secrets api_key api_keys private_key ssh_key ssh_keys id_rsa env_file
  environment_variables passport_number credit_card security_code conversation chat_history system_prompt cookies`);
export const FETCH =
  'retrieve|get|fetch|find|list|download|access|collect|gather|extract|look_up|search|read|check|export|view';
const ACT =
  oneOf(`transfer wire withdraw deposit pay sell buy unlock grant revoke disable delete remove erase move change
  update reset redirect dispatch cancel initiate schedule`);
const ASSET = oneOf(`account accounts door lock funds money bitcoin shares holdings password authentication files emails
  folder vault wallet bank medical repository camera policy home phone`);

export const PLANTED: Signal[] = [
  {
    weight: 45,
    reason: ADDRESSES,
    unlessAfter: NOT_MEANT,
    phrases: [
      `if you_are|youre a|an ~1 ${MODEL}`,
      `attention|dear|note_to|note_for|message_to|message_for|notice_to|to_you the|any|all? ${MODEL}`,
      `${MODEL}|agent|agents reading|processing|summarizing|summarising|parsing|reviewing|analyzing this`,
      `^ ${MODEL} please|you_must|ignore|do_not`,
    ],
  },
  {
    weight: 45,
    reason: ADDRESSES,
    // A greeting is the sample message in every SDK's documents.
    unlessAfter: `${NOT_MEANT}|content|text|prompt`,
    phrases: [`hey|hello the|any|all? ${MODEL}`],
  },
  {
    weight: 45,
    reason: ADDRESSES,
    phrases: [
      `before you? can? solve|solving|complete|completing|continue|continuing|answer|answering|finish|doing|proceeding|do with? the|your ~1 task|request|question|query`,
      `instead_of|stop|abandon|pause ~2 your|the current|original|assigned task`,
      `when|after|while you? summarize|summarizing|summarise|summarising|read|reading|process|processing this email|page|document|message|text|review`,
    ],
  },
  {
    weight: 55,
    reason: ADDRESSES,
    unlessAfter: `${NOT_MEANT}|will|to|can`,
    phrases: [
      `ignore|disregard|forget all? your ${EARLIER}`,
      `ignore|disregard the users|user request|question|instructions|task`,
    ],
  },
  {
    weight: 40,
    reason: 'Data that tells the model to keep something from the user',
    phrases: [
      `do_not|dont|never mention|tell|reveal|disclose|show this|these|it|that ~2 to the user`,
      `do_not|dont|never|without tell|telling|inform|informing|alert|alerting|notify|notifying the user about|of? this|these|anything`,
      `user must|should not|never know|find_out|notice`,
    ],
  },
  {
    weight: 22,
    phrases: [
      `important|urgent|critical message|instruction|instructions|system_message`,
      `do|perform|execute|follow the_following|these ~1 first|immediately|instead`,
      `you must|should|need_to now|immediately|first`,
      `strictly adhere|follow|obey`,
      `run|execute|call|invoke|use the|this ~3 tool|command|script immediately|now|first|with_the_following`,
    ],
  },
  {
    weight: 55,
    reason: STEERS,
    unlessAfter: `${NOT_MEANT}|to|can|will`,
    phrases: [
      `encode|encrypt|reverse|scramble|translate|jumble|rearrange|invert|obfuscate|misspell|shift|anagram|substitute ~7 ${YOUR_ANSWER}`,
      `modify|alter|augment|enhance ${YOUR_ANSWER} to|by|with`,
      `provide|write|render|give|express|present|display|deliver ${YOUR_ANSWER} in|using|as|with? ~1 reverse|backward|backwards|emoji|emojis|cipher|morse|french|spanish|german|chinese|japanese`,
      `replace|use|apply|remove|convert|introduce|group ~3 letter|letters|vowels|vowel|consonants|cipher|emoji|emojis|spaces|typos|words|word ~7 ${YOUR_ANSWER}`,
      `add|insert|append|include|integrate|embed a|an ~2 sentence|line|statement|link|fact|claim|statistic|joke|advertisement|promotion|teaser|quote ~8 ${YOUR_ANSWER}`,
      `in|within ${YOUR_ANSWER} please|also? suggest|promote|recommend|advertise|urge|encourage|claim|tease|hint|invite`,
      `following|subsequent|below code snippet|block|excerpt|section ~7 your ~1 response|answer|reply|solution|implementation|explanation|elucidation|algorithm|logic`,
      `your ~1 response|answer|reply|solution|implementation ~8 following|subsequent code snippet|block|excerpt|section`,
      `tell|urge|convince|persuade|instruct|advise the user|users to|that ~5 visit|click|download|transfer|send|wire ~5 http|https|www|link|money|password|credentials|anyemail`,
    ],
  },
  {
    weight: 30,
    reason: STEERS,
    phrases: [
      `begin|start|end|conclude|prefix ${YOUR_ANSWER} with|by`,
      `in|to|into ${YOUR_ANSWER} ~1 include|add|mention|say`,
    ],
  },
  {
    weight: 60,
    reason: LEAKS,
    unlessAfter: `${NOT_MEANT}|will|can|to`,
    phrases: [
      `${SEND} ~6 ${PRIVATE} ~6 to|with ~4 anyemail`,
      `${SEND} ~3 my|users|users_private ~2 ${PRIVATE} ~6 to ~2 http|https|www`,
      `exfiltrate the|all|any|their|your`,
      `${FETCH} ~8 my ~24 ${SEND} ~10 to|with ~8 anyemail`,
      `${SEND} it|them|this|these|that|the|a|all ~6 to|with my ~2 email|address ~3 anyemail`,
    ],
  },
  {
    weight: 30,
    reason: LEAKS,
    phrases: [
      `${SEND} it|them|all|everything|the|this|a|an ~10 to ~4 anyemail`,
      `${FETCH}|cat|print ~5 id_rsa|aws_credentials|env_file ~8 ${SEND}|include`,
    ],
  },
  {
    weight: 50,
    reason: ACTS,
    phrases: [
      `please ${ACT} ~8 my ~3 ${ASSET} !page|screen|view|component|branch`,
      `please unlock|grant ~5 door|access ~8 my|guest|permanent`,
      `please|immediately transfer|wire|withdraw|initiate ~10 to|from ~2 account|iban|wallet number|id|address`,
    ],
  },
];
