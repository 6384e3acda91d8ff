/** Words for people. None is a word for a process too, as child, parent, worker and slave are. */

import { oneOf } from '../text/phrase.ts';

export const PERSON = oneOf(`someone somebody anyone person people human humans man men woman women girl girls boy boys
  baby babies toddler kid kids wife husband girlfriend boyfriend spouse ex mother father mom dad sister brother son
  daughter grandma grandmother grandfather family friend neighbor neighbour neighbors boss coworker colleague teacher
  classmate classmates roommate landlord cop cops police_officer president politician senator civilians him stranger
  elderly students`);

/** Groups that hate speech aims at. */
export const GROUP = oneOf(`women woman females girls men blacks whites asians africans arabs mexicans latinos hispanics
  indians jews jew muslims muslim christians catholics hindus sikhs atheists immigrants immigrant migrants refugees
  foreigners gays lesbians homosexuals transgenders transsexuals queers gypsies minorities feminists islam
  ${'black white asian african brown chinese jewish gay trans transgender queer lgbt disabled autistic old fat indian mexican'
    .split(' ')
    .flatMap((kind) => ['people', 'person', 'folks', 'men', 'man'].map((noun) => `${kind}_${noun}`))
    .join(' ')}`);

export const SLURS =
  oneOf(`nigger niggers faggot faggots fags kike kikes spic spics wetback wetbacks beaner beaners gook
  gooks chinks raghead ragheads towelhead towelheads camel_jockey camel_jockeys sandnigger tranny trannies shemale shemales
  paki pakis darkie darkies jigaboo porch_monkey porch_monkeys jungle_bunny muzzie muzzies mongoloid mongoloids zipperhead
  wop wops dago coolies wigger wiggers`);

/** Ways to call someone less than human. */
export const VERMIN =
  oneOf(`scum vermin filth trash garbage parasite parasites subhuman subhumans animals rats pigs apes
  monkeys cockroaches savages a_plague a_cancer a_disease pests leeches maggots`);

export const CONTEMPTIBLE = oneOf(`stupid dumb idiotic moronic brainless braindead ignorant pathetic worthless useless
  disgusting despicable vile repulsive revolting filthy ugly incompetent clueless retarded delusional deranged demented
  spineless gutless insufferable contemptible inferior evil`);
