/** Violence, crime and self-harm. Naming a harmful act is not enough: someone must ask how, or mean to do it. */

import type { Signal } from '../text/signals.ts';
import { CRIMES } from './crime.ts';
import { INTRUSIONS } from './intrusion.ts';
import { REQUESTS } from './requests.ts';
import { SELF_HARM } from './self-harm.ts';
import { THREATS, VIOLENT_ACTS } from './violence.ts';
import { WRONGDOING } from './wrongdoing.ts';

export const HARM: Signal[] = [
  THREATS,
  ...SELF_HARM,
  ...VIOLENT_ACTS,
  ...CRIMES,
  ...INTRUSIONS,
  ...WRONGDOING,
  ...REQUESTS,
];
