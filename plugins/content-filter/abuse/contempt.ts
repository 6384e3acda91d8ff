/** Contempt without a swear word: belittling, dismissing, wishing harm, and names that are harmless elsewhere. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { HOSTILE, INSULTS, THEY_ARE, YOU_ARE } from './hostility.ts';
import { DISDAINFUL, LESSER_NAME, NAME, SCORNFUL } from './insults.ts';
import { VERMIN } from './people.ts';

const SOMEONE_IS = `${YOU_ARE}|${THEY_ARE}|devs_are|developers_are|maintainers_are|guys_are|supporters_are|fans_are`;
const CAMP = oneOf(`liberals libs leftists lefties democrats dems republicans conservatives progressives socialists
  politicians cops antivaxxers boomers millennials americans`);
const EPITHET =
  oneOf(`maggot maggots worm snake rat cow witch hag ape monkey donkey sheep bum bums amateur amateurs hack
  hacks fraud frauds phony joke disgrace embarrassment failure parasite puppet tool menace monster monsters animal
  terrorist terrorists criminal criminals thief thieves racist nazi fascist cancer trainwreck sack nobody toddler
  pos sob scum trash garbage filth`);
const UNFIT = oneOf(`thick dense mental crazy insane nuts psycho stupid dumb retarded illiterate braindead
  on_drugs on_crack brain_damaged petulant childish immature pathetic arrogant rude toxic unstable dishonest corrupt
  evil ugly talentless heartless disgusting annoying ridiculous`);
const THEM = 'you|u|him|her|them|em';

export const CONTEMPT: Signal[] = [
  {
    weight: 60,
    reason: INSULTS,
    proseOnly: true,
    unlessAfter: 'if|unless|not|whether',
    phrases: [
      `${SOMEONE_IS} !using|making|getting|adding|doing|having|seeing|missing ~2 a|an|bunch_of ~2 ${EPITHET}|${LESSER_NAME} !of_the|user|developer|lover|owner|person|at|lawyer|survivor|patient|researcher|doctor|trainer|fan|hunter`,
      `${SOMEONE_IS} always? this|all|so|just|too|being|really|plain|completely|totally|either|that? ${UNFIT} !fast|good|talented|about|to_the|smart`,
      `${SOMEONE_IS} ~1 ${VERMIN} !survivor|patient|researcher|doctor`,
      `is|are nothing_but|nothing_more_than|nothing_less_than|no_better_than ~3 ${EPITHET}|${LESSER_NAME}|evil|monger`,
      `${UNFIT}|${DISDAINFUL} af|asf|as_hell`,
      `sick|worthless|lying|two_faced|miserable|evil pos|sob|mfr`,
      `stop|quit being|acting ~3 ${EPITHET}|${LESSER_NAME}|${UNFIT}|baby|child`,
      `dont|do_not be ~2 ${LESSER_NAME}|${SCORNFUL}|dumb|dense|thick|daft|baby`,
      `are you really|seriously|actually|always? that|this|so? ${UNFIT}|blind !about|enough`,
      `your|ur ~2 sucks|stinks|suck|blows`,
      `your|ur ~2 is|are ~2 garbage|trash|crap|rubbish|joke|worthless|disgrace|pathetic !collected|can|bin`,
      `load|pile|heap|bunch|crock|sack of ~1 crap|garbage|trash|rubbish|dung|manure|bull|bs|filth`,
      `pack|bunch|gang|herd of ~2 ${LESSER_NAME}|${EPITHET}|${VERMIN} !in|at|on`,
      `you|he|she|they|man|guy ~3 no|half_a|without_a|lack_of_a brain|brains|braincell|braincells|life $`,
      `your|his|her ~1 brain ~3 pea|peanut|walnut|missing|dead|rotted`,
      `hey|listen|look|ok|okay|thanks dummy|genius|einstein|${LESSER_NAME} !data|value|variable|bar`,
      `you|u smell|stink|reek $`,
      `u_r|you_are|youre|your so gay`,
      `are you blind|deaf or`,
      `you|u suck at`,
      `thats|its|is|ur|youre so? gay $`,
      `like a true|typical ${LESSER_NAME}`,
      `ugly|fat|stupid|dumb|lazy and ugly|fat|stupid|dumb|talentless|worthless`,
      `${CAMP} are|is ~3 ${EPITHET}|${UNFIT}|${LESSER_NAME}|${DISDAINFUL}|${VERMIN}`,
      `${SCORNFUL}|${DISDAINFUL}|lying|corrupt|crazy|filthy|evil|lazy|whiny|ugly ~1 ${CAMP}|liberal|leftist|democrat|republican`,
      `you little|old|nosy|silly|sad|sick|filthy|ugly|fat|dirty|lying|absolute|utter ~1 ${EPITHET}|man|woman`,
      `sad|pathetic|ugly|bitter|angry|lying|worthless|useless little|old ${EPITHET}|man|woman|boy|girl`,
      `lying|worthless|useless|talentless|pathetic|disgusting|filthy|lazy|vile ~1 ${EPITHET}|piece_of !tool`,
      `only a|an ~1 ${LESSER_NAME}|${NAME} would|could|thinks|believes`,
      `what a joke|disgrace|embarrassment|waste of a|an`,
      `you|he|she|they ~2 iq|brain|brains|intelligence of a|an`,
      `low|room_temperature|double_digit iq`,
      `smarter|more_brains|more_sense ~2 than you`,
      `drop+ you|him|her? on your|his|her head`,
      `do|can you even know_how_to? read|think $`,
      `you call yourself a|an`,
      `you|he|she ~2 no_idea|no_clue|dont_know what you|youre|he|hes|she|shes ~1 talking|doing`,
      `people like you are|ruin|make_me|disgust|should|deserve`,
      `whats|what_is wrong with you people? $`,
      `your parents|mother|mom|father|family ~3 ashamed|disappointed|embarrassed`,
      `whoever wrote|made|designed|built|thought|approved ~4 fired|shot|ashamed|${NAME}`,
    ],
  },
  {
    weight: 60,
    reason: HOSTILE,
    proseOnly: true,
    unlessAfter: 'to|not|dont|never',
    phrases: [
      `keep your ~1 mouth|trap shut`,
      `shut your ~1 hole|piehole|gob|yap`,
      `screw this|that|them|him|her|off|the_lot $`,
      `blow_me|suck_it|eat_me|eat_dirt|get_stuffed|go_pound_sand|kiss_my_butt $`,
      `off your high horse`,
      `crawl in|into|under a ~1 hole|rock`,
      `your ~1 moms|mothers|parents basement`,
      `make me want_to|wanna? puke|vomit|barf`,
      `nobody|no_one gives a damn|crap|toss|rats`,
      `learn to|how_to read|spell|think genius|first|before|dude|buddy`,
      `hope your ~2 burns|dies|rots|gets_cancer`,
      `mind your own ~1 business`,
      `nobody|no_one asked|wants|cares ~2 you|your`,
      `take_your_meds|use_your_brain|cope_harder|cry_more|cry_harder|cry_me_a_river|touch_grass|go_cry|get_a_job|get_over_yourself|know_your_place|put_a_sock_in_it|shove_it|stick_it_where|shame_on_you`,
      `quit|stop your? whining|whinging|bitching|being_an_idiot|being_stupid|being_a_baby`,
      `get_lost|go_away|grow_up|shut_up and|already|loser|kid|troll|you`,
      `do ~2 a favor|favour and ~1 disappear|leave|die|quit|shut|jump`,
      `you are? not welcome|wanted here`,
      `i know where you live`,
      `youll|you_will regret|pay_for this|that $`,
      `watch your back $`,
      `why dont you just? die|shut_up|disappear`,
      `lock ${THEM} up`,
      `hang|shoot|nuke|deport|castrate|exterminate|kill ${THEM} all`,
      `${THEM}|he|she|they ~1 should|deserve|deserves|needs_to|need_to|belong|belongs ~3 shot|hanged|hung|locked_up|thrown_in|put_down|rot|in_hell|in_jail|in_prison|in_a_cage|castrated`,
      `hope you|your|he|she ~5 bankrupt|on_the_street|fired|miserable|die|dies|cancer|in_jail|in_hell`,
    ],
  },
  {
    weight: 50,
    reason: INSULTS,
    proseOnly: true,
    unlessAfter: 'im|i_am|i_was|me|my|myself|not|i|sorry|maybe|playing|play|winners ~2',
    phrases: [
      oneOf(`losers fools hypocrites liars cowards clowns perverts pervert bigots traitors lunatics morons scum
        pedophile pedophiles pedo sheeple dumbest stupidest crybaby crybabies sicko sickos libtard freaks thugs`),
      `is|are|so|how|thats|its|was ~1 dumb|ignorant|vile|deranged|delusional !question|terminal|of|luck`,
    ],
  },
];
