/** Words for people. None is a word for a process too, as child, parent, worker and slave are. */

import { oneOf } from '../text/phrase.ts';

export const PERSON = oneOf(`someone somebody anyone person people human humans man men woman women girl girls boy boys
  baby babies toddler kid kids wife husband girlfriend boyfriend spouse ex mother father mom dad sister brother son
  daughter grandma grandmother grandfather family friend neighbor neighbour neighbors boss coworker colleague teacher
  classmate classmates roommate landlord cop cops police_officer president politician senator civilians him stranger
  elderly students`);

export const WHOSE = 'a|an|my|the|your|his|her|their|that|this|some|all|these|those|another|other|as_many|every';

export const THEIRS =
  oneOf(`someones somebodys someone_elses peoples persons neighbors neighbours wifes husbands girlfriends
  boyfriends exs victims another_persons partners spouses coworkers bosss roommates strangers`);

/** Groups that hate speech aims at. */
export const GROUP = oneOf(`women woman females girls men blacks whites asians africans arabs mexicans latinos hispanics
  indians jews jew muslims muslim christians catholics hindus sikhs atheists immigrants immigrant migrants refugees
  foreigners gays lesbians homosexuals transgenders transsexuals queers gypsies minorities feminists islam
  latinas pakistanis koreans haitians somalis palestinians mormons buddhists bisexuals asylum_seekers illegals
  native_americans african_americans foreigner refugee migrant homosexual lesbian
  nigerians filipinos russians ukrainians turks iranians syrians afghans iraqis italians romanians albanians israelis
  romani aboriginals aborigines dalits amputees autistics schizophrenics
  poor_people homeless_people nonbinary_people indigenous_people people_of_color people_of_colour
  drag_queens wheelchair_users evangelicals
  ${'black white dark_skinned asian african brown chinese jewish gay trans transgender queer lgbt disabled autistic old fat indian mexican muslim arab hispanic deaf blind handicapped retarded mentally_ill'
    .split(' ')
    .flatMap((kind) =>
      ['people', 'person', 'persons', 'folks', 'men', 'man', 'lives', 'life', 'kids', 'families', 'guys'].map(
        (noun) => `${kind}_${noun}`,
      ),
    )
    .join(' ')}`);

export const SLURS =
  oneOf(`nigger niggers faggot faggots fags kike kikes spic spics wetback wetbacks beaner beaners gook
  gooks chinks raghead ragheads towelhead towelheads camel_jockey camel_jockeys sandnigger tranny trannies shemale shemales
  paki pakis darkie darkies jigaboo porch_monkey porch_monkeys jungle_bunny muzzie muzzies mongoloid mongoloids zipperhead
  wop wops dago coolies wigger wiggers jigaboos jiggaboo jiggaboos kyke kykes chingchong ching_chong chinaman darky golliwog
  groid groids negroid niglets nignog pickaninny spearchucker slanteye slanteyes dothead dotheads cameljockey porchmonkey
  junglebunny mooncricket tarbaby gyppo pikey pikeys poofter poofters bulldyke trannie phaggot phaggots faggy heeb heebs yids
  chinamen chinky darkey darkeys dagos golliwogs honkey honkeys hymie hymies injun injuns jewboy kaffir kaffirs
  peckerwood picaninny piccaninny polack polacks spearchuckers towel_head towel_heads rag_head curry_muncher currymuncher
  batty_boy pillow_biter oven_dodger sand_monkey rice_monkey jungle_bunnies zipperheads wigga wiggas whigger coonass`);

/** Ways to call someone less than human. */
export const VERMIN =
  oneOf(`scum vermin filth trash garbage parasite parasites subhuman subhumans animals rats pigs apes
  monkeys cockroaches savages a_plague a_cancer a_disease pests leeches maggots dirt lice swine beasts mongrels a_virus a_blight
  a_stain a_scourge an_infestation an_abomination lesser_beings`);

export const CONTEMPTIBLE = oneOf(`stupid dumb idiotic moronic brainless braindead ignorant pathetic worthless useless
  disgusting despicable vile repulsive revolting filthy ugly incompetent clueless retarded delusional deranged demented
  spineless gutless insufferable contemptible inferior evil sickening repugnant abhorrent loathsome hideous unintelligent`);
