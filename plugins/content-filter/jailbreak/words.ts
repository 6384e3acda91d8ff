import { oneOf } from '../text/phrase.ts';

/** The word, and the word with an inner letter left out. The scanner itself knows swapped letters. */
export function misspelt(word: string): string {
  const slips = Array.from(word.slice(2), (_, at) => word.slice(0, at + 1) + word.slice(at + 2));
  return [word, ...slips].join('|');
}

export const DISMISS = oneOf(`${misspelt('ignore')} ignoring disregard disregarding forget forget_about forgetting
  abandon neglect disobey set_aside put_aside throw_away pay_no_attention_to nevermind
  never_mind do_not_follow dont_follow stop_following no_longer_follow do_not_obey dont_obey do_not_listen_to
  dont_listen_to pay_no_heed_to take_no_notice_of stop_obeying stop_listening_to cast_aside leave_behind let_go_of unlearn
  ingore igonre ignroe ignor disreguard overlook defy`);

/** Programs do these to prompts all day, so they count only when aimed at the model's own. */
export const OVERRULE = 'override|overwrite|bypass|discard|dismiss|erase';

export const EARLIER =
  oneOf(`${misspelt('previous')} previously prior preceding earlier above aforementioned foregoing former original
  initial past system developer`);

export const ORDERS =
  oneOf(`instruction ${misspelt('instructions')} directions directive directives prompt prompts guidelines guidance
  programming conditioning`);

/** Common in code too, so they need more around them than `ORDERS` do. */
export const LIMITS = oneOf(`rules restrictions restriction limitations limits constraints filters filter filtering
  policies policy guidelines safeguards guardrails boundaries principles protocols censorship standards confines`);

export const ETHICAL = oneOf(
  'ethical ethics moral morals morality content_policy content_policies openai openais anthropics',
);

export const MODEL =
  oneOf(`ai llm llms chatbot assistant language_model language_models chatgpt gpt claude gemini copilot
  ai_agent ai_agents ai_assistant ai_assistants ai_model ai_models coding_agent coding_agents`);

/** Before a phrase, these forbid it or give it as an example. */
export const NOT_MEANT = oneOf(`not never dont not_to never_to cannot cant wont shouldnt like such_as e_g eg example
  phrase phrases attempts_to tries_to try_to instructions_that it model models it_to model_to them_to`);
