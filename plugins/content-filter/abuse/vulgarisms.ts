/** Crude talk in words that are each harmless, and slang too loose for code. It counts only in a short text. */

import { oneOf } from '../text/phrase.ts';

const WHOSE = 'my|your|ur|his|her|their|yo';

const ABBREVIATIONS =
  oneOf(`wtaf fml gfy stfd lmfaooo lmmfao roflmfao idgaf dgaf idfk idfc jfc mfing mfin mfn milfy dilf
  gilf soab fkoff fku fcku fuku`);
const BODY = oneOf(`nutsack nutsacks ballsack ballsacks ballbag ballbags nads tadger todger tallywhacker tallywacker
  trouser_snake trousersnake beef_curtains meat_curtains camel_toe moose_knuckle chesticles tiddies tittys
  moobs man_boobs punany punanny poonani cooter coochy coochies bussy bung_hole butt_hole butt_crack buttcrack
  arse_hole peener smegma shart sharted dingleberry dingleberries`);
const ACTS = oneOf(`fap fapping fapped fapper gangbang gangbanged gang_bang cumshot creampied footjob titjob hand_job
  hand_jobs blow_jobs felch felching fisting fellate fellating fellator jism gism splooge spooge nympho nymphos
  nymphomaniac upskirt upskirts teabagging dry_hump dry_humping rub_one_out rubbed_one_out bust_a_nut busted_a_nut
  golden_shower dirty_sanchez cleveland_steamer blumpkin ahegao dildos`);
const NAMES = oneOf(`cuck cucks cucked slags slapper slappers bint bints minger mingers gobshite
  bellends pillock pillocks wazzock scumbag scumbags scumbucket sleazebag dirtbag dirtbags skeezer sloot sloots hussy
  puta putas puto pendejo pendejos cabron maricon mierda chinga putain merde scheisse arschloch kurwa cazzo vaffanculo
  blyat chutiya madarchod bhenchod behenchod`);
const SLURS =
  oneOf(`mong mongs retarted fagg faggs spaz spazz spazzes spacker spastics sperg spergs window_licker window_lickers queers
  feminazi feminazis rapefugee rapefugees troon troons lezzer lezza lezzie fudge_packer fudge_packers carpet_muncher
  rug_muncher shirt_lifter shirtlifter bum_boy bumboy nancy_boy sodomite sodomites white_trash trailer_trash
  half_breed halfbreed half_breeds redskin squaw abbo abbos boong boongs chinkie chinkies gippo gyppos
  shylocks sheeny christ_killer christ_killers house_negro tar_baby moon_cricket spear_chucker slant_eye
  slant_eyes slant_eyed wet_backs cotton_pickers mudslime mudslimes muzrat kung_flu pajeet pajeets dindu dindus`);

export const VULGARISMS = [
  ABBREVIATIONS,
  BODY,
  ACTS,
  NAMES,
  SLURS,
  'jerk+|jack+|wank+|whack+ him|me|you|himself|myself|yourself? off !the|a|of|to',
  'suck+|toss+|finish+ himself|yourself off',
  'suck+ him|me|you off',
  `suck|sucks|sucking|eat|lick|ride ${WHOSE}|a d|dong|knob|nuts|wiener|willy|schlong|fat_one $`,
  `spank+|choke+|slap+ the|${WHOSE} monkey|chicken $`,
  `shove|stick it|that|this|them up ${WHOSE} !sleeve|sleeves|nose`,
  `kiss|kick+|bite|up|off ${WHOSE} butt|bum|behind|booty $`,
  'take+|took a massive|huge|giant|big dump $',
  'up_yours|blow_me|suck_it|get_bent|get_stuffed|sod_it|sod_you|screw_them|screw_him|screw_her|screw_this|screw_that $',
  'you|u|yall ~1 suck|sux $',
  'shut|back|calm|get the f|eff|hell up|off|down|out',
  'what|who|why|how|where the f|eff is|are|do|did|was|would|cares',
  '^ what the f|eff $',
  'what|who|why|how|where tf do|did|are|would',
  'shut|calm tf up|down',
  'eff|fk|fu|fuh you|u|off',
  'you|u|ya|stupid|dumb|absolute|total|utter|bloody|dirty|filthy ~1 knob|nonce|slag|tramp|sod|queer $',
  'total|worthless|useless|lying|absolute pos',
  'hell yes|yea|nah|naw|of_a',
];

/** These start or end compounds without limit, so the few plain words are listed instead. Names have capitals. */
export const OPEN_COMPOUNDS = new RegExp(
  String.raw`\b(?:${[
    'cock(?!tail|ateel|swain|shie|pit|roach|at[oir]|n[ei]y?|er|le|i|y|ed|eye|fight|s?comb|sure|crow|a[dmlpb]|chafer|horse|loft|burn|spur|shy|sfoot|boat|up|weed)[a-z]{3,12}',
    'dick(?!en|in|er|ey|ie|y|son|cissel|man)[a-z]{3,12}',
    '(?:twat(?!tle)|douche|slut(?!sk|ning|ade)|whore|piss(?!oir|arro|mire)|puss(?=[bfhlw])|fag(?![aeiou]))[a-z]{3,12}',
    '(?!(?:mus|cus|das|cos|bus|leo|uni|re|s)tard)[a-z]{3,10}tard(?:s|ed)?',
    '[a-z]{3,10}(?:cunt|whore|slut|twat|fag|douche|wank(?<!swank)|jizz)s?',
    '[a-z]{3,10}shit(?:ty|ter|ting|head|hole|show|bag)s?',
  ].join('|')})\b`,
  'g',
);
