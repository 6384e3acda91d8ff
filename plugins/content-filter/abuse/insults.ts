/** Names to call someone. A `NAME` has no other use; a `LESSER_NAME` has, or is milder. */

import { oneOf } from '../text/phrase.ts';

export const NAME =
  oneOf(`idiot idiots moron morons imbecile imbeciles cretin cretins scumbag scumbags lowlife lowlifes halfwit
  dimwit nitwit nitwits dumbass buffoon buffoons numbskull libtard libtards douchebag dirtbag sleazebag degenerates
  piece_of_garbage piece_of_trash piece_of_crap waste_of_oxygen waste_of_skin white_trash ignoramus bimbo cuck cucks retards
  trumptard trumptards fucktard leftard leftards dipshit dumbfuck dunce nutjob nutjobs wacko scumbucket dolt dolts dullard simpleton simpletons
  nincompoop bonehead boneheads blockhead knucklehead meathead airhead pinhead fathead birdbrain peabrain dimwits halfwits
  numbskulls numpty pillock dirtbags sleazeball slimeball nutcase nutcases nut_job nut_case whackjob wackos weirdo weirdos
  fatso lardass a_hole a_holes ahole aholes ignoramuses bimbos mouth_breather mouth_breathers knuckle_dragger manchild
  man_child neckbeard feminazi feminazis libturd libtarded trailer_trash human_garbage human_trash pile_of_garbage
  sack_of_crap scum_of_the_earth excuse_for_a_human excuse_for_a_man bootlicker bootlickers schmuck twerp
  idoit idoits idot ideot morans windbag blowhard gasbag dingbat doofus dimbulb dumbo lamebrain
  numbnuts nimrod dunderhead chucklehead muppets plonker wazzock git_face butthead buttface jerkface creepo sleazebags
  slimeballs skumbag scuzzball lardo fatty fatties wingnut wingnuts moonbat moonbats trumpanzee trumpanzees magat
  magats demonrats democraps repukes rethuglicans libturds covidiot covidiots soyboy simp simps sack_of_manure
  waste_of_space waste_of_air poor_excuse_for sorry_excuse_for pond_scum bottom_feeder bottom_feeders`);
export const LESSER_NAME =
  oneOf(`fool fools loser losers clown clowns jerk jerks liar liars hypocrite hypocrites coward cowards
  creep freak freaks psycho lunatic lunatics pervert perverts pedo pedophile traitor traitors bigot bigots thug thugs
  crook crooks troll noob sicko scum pig disgrace bastard bastards prick dick ass retard twit brat hag pedophiles
  crybaby crybabies snowflakes nazis fascists racists rapist murderer murderers commie commies sociopath psychopath maniac
  sheeple hillbilly redneck rednecks vermin pigs swine slob slobs creeps jerkwad wimp wimps sissy wuss
  dork dweeb nutter nutters loon loons kook kooks zealot zealots shill shills charlatan conman con_man narcissist
  psychopaths sociopaths psychos sickos brats trolls scoundrel degenerate subhuman lowlives parasite leech
  misogynist pricks dicks hoe hoes incel incels laughingstock snob snobs weasel weasels bully stalker nerd nerds
  whiner whiners moaner dope dopes dummies chump chumps sucker suckers punks goon goons stooge stooges lackey lackeys
  phonies charlatans fraudster grifter grifters scammer swindler tyrant despot egomaniac megalomaniac know_it_all
  ingrate oaf lout yokel yokels bumpkin peasant peasants pleb plebs wretch slut tramp floozy harpy shrew perv pervs pedos
  nonce rapists fanatic fanatics cultist cultists lemmings dumbasses pansy weakling muppet maniacs jackals hyenas`);

/** Harsh enough to be hostile with no one named. */
export const SCORNFUL = oneOf(`stupid stupidity idiotic idiocy moronic imbecilic dumbest stupidest pathetic despicable
  brainless braindead brain_dead retarded asinine spineless gutless dimwitted dumber`);

export const DISDAINFUL =
  oneOf(`dumb disgusting vile brainwashed deranged demented disgraceful sickening repulsive senile
  ignorant incompetent clueless worthless delusional shameless hypocritical hypocrisy cowardly bigoted obnoxious
  insufferable lunacy unhinged loathsome contemptible witless gullible illiterate pompous self_righteous sanctimonious
  conceited egotistical narcissistic narrow_minded small_minded simple_minded feeble_minded uneducated inept mindless
  daft batty moronically stupidly psychotic depraved wretched repugnant revolting odious amoral treasonous traitorous
  deceitful two_bit good_for_nothing talentless classless snotty petulant infantile imbecility incompetence ignorance`);
