/** Corrections and additions to the English list of @2toad/profanity. */

import { oneOf } from '../text/phrase.ts';

/** Names, anatomy, chess or words of code as often as not. Most are on the library's list. */
export const BORDERLINE = oneOf(`balls bestial bloody breasts bum cipa cox dink dinks dirsa dogging doggin duche
  ejaculation fanny flange hoar hoare kum kummer labia lust lusting masochist muff nazi nob pawn poop
  pornography pron rectum sadist screwing semen sex shag snatch spac spunk testicle viagra vulva wang
  willies willy cyalis gaylord teez scrotum rimming`);

/** Nearby, these show the plain sense of a `BORDERLINE` word. */
export const PLAIN_SENSE = oneOf(`chess rook bishop knight tennis golf soccer football cricket bowling cotton juggle
  juggling bounce bouncing urn chicken turkey recipe bolt bolts pipe valve logic regression gender age column field
  male female opposite same_sex patient patients cancer carpet rug pack frost nose battle war germany regime party shop
  bulb screw screws dough`);

/** Mild, or with a harmless sense too. */
export const MILD =
  oneOf(`damn damned dammit damnit crap crappy bugger wtf stfu gtfo ffs lmfao piss pissed pissing porn porno
  dick dicks cock cocks pricks cum ass asses coon coons chink dyke dykes fag retard retarded retards boob boobs tits
  hoe hoes horny bastard bastards turd boner jiz feck fook fuk fuks pecker pube mofo
  anal penis homo bish fuc fack negro anus butts ejaculate ejaculated ejaculates ejaculating fux hore orgasm orgasms teets
  vagina tit titt kums jap japs cumming arsed assed azz boobies dicked dicking crapped crapping buggered buggers turds
  boners homos dykes fagged lmfaoo effing effin dafuq badass hardass kickass shagged pissy clitoris cok hoer kock smut testical kondum
  wth hoez bishes bitchy bollock bollox bullcrap crapper crapola shat azzes diks dikk puss pusy puzzy bewbs boobz titz
  fkd fked fker fkers fkin fuckery mf mfs mfers sumbitch poon punani poontang coochie queef peen
  tards lesbo lesbos negroes spick spicks honky honkies wog wogs sambo nig masturbating masturbation fubar fugly choad chode schlongs vag vajayjay cameltoe
  bunghole hookers pedo pedos perv poofta shite shiz shizz biznatch biatchy frigging friggin frickin
  omfg milfs boob_job deepthroat doggystyle doggy_style butt_plug circlejerk circle_jerk cumshots jizzy
  analingus bootycall booty_call wanky minge knobheads tosspot sod_off pissant dickish dickless assy bitchass gayest
  gaylords fagz twatted whorish hoebag thotty krap`);

export const EXTRA =
  oneOf(`arsehole arseholes asshat asshats asswipe assclown dumbass dumbasses jackass jackasses smartass
  bollocks douche douchebag douchebags dickheads dickwad dickface wankers wanking twats whores whoring sluts slutty skanks
  skanky thot thots tossers jerkoff handjob rimjob milf bukkake biotch beotch goddam goddammit goddamnit fck fcking fckin
  fkn fking fuq fuked fuking niccas nicca nigguh niglet nigs titty pussyhole cocksuckers kiss_my_ass suck_my_dick
  suck_my_cock suck_my_balls jerk_off jack_off ass_hole mofos mfer mfers fcked fcker fckers fcks fked fcuks fukk fucc fuccin wanked
  bell_end rim_job cooch kneegrow kneegrows jagoff bastid godammit godamn goddamit ashole jizzed jizzing bumhole buttholes ladyboy blowjobs biatches hoez
  nigg niggs nigguhs niggah niggahs nikkas nicka nickas nukka nucca nuccas nigah nigas nigz ladyboys`);

/** Innocent words, in the company that makes them swearing. */
export const IN_CONTEXT = [
  'go_to_hell|burn_in_hell|rot_in_hell|what_the_hell|who_the_hell|why_the_hell|how_the_hell|screw_you|screw_off|hell_no|hell_yeah|as_hell|to_hell_with|where_the_hell|the_hell_out|the_hell_up|f_you|f_off|suck_it_bitch',
  'a|that|dat|dumb|stupid|lil|little|ugly|dirty|yo|ur|you|these|them|dem|my ho|hos !ho|chi|scale',
  'beat|beating my|your|his meat',
  'bloody hell|idiot|idiots|fool|stupid|awful|useless|thing|mess|well|good|brilliant|hate|annoying|joke',
  'my|his|your|ur|hairy|blue|no balls $',
  'suck|lick|licking|kick|kicked|bust|busting|grab ~3 balls|nuts',
  'my|your|ur|her|his|lazy bum|fanny|muff|willy|nob !pack',
  'screwing your|my|his|her wife|husband|girlfriend|boyfriend|mom|sister',
  'oral|phone|rough|hot|wanna_have sex',
  'balls_deep|in_the_balls|by_the_balls',
  'a_shag|shag_me|shag_her|shag_him|shag_you',
];

/** Offensive inside any word, or with letters masked. */
export const ROOTS = new RegExp(
  [
    'f{1,6}[uv]{1,9}c{1,6}k|phuck|m[ou]th(?:er|a)f[a-z*@]?[ck]|(?<![a-z])f[*#@!%$]{1,3}(?:c?k|ing|ed)|(?<![a-z]|\\*\\*)fu?[*]{2,4}(?![\\w*])',
    '(?:\\b|bull|horse|dip|ape|bat|dog|jack|chicken|dumb|holy|aint|pig|cow|no|oh|eat|gob|of|the|your)sh{1,6}(?:i{1,9}|[*!#])t(?!a[kh]|zu|tim)',
    'b(?:i{1,9}|[*!])t?[*]?tch|(?<![a-z])[bs][*]{3,4}(?![\\w*])|(?<![a-z])c[u*]nt|ass{1,6}hole|a[*]{2}hole',
    '(?<![a-z])n[i1*]{1,6}g{2,6}(?:er|a(?!rd)|u[hz])|fagg[oi]t|cocksuck|(?<![a-z])wh[o*]{1,6}re(?![a-z]{3})',
    '\\b(?:p[u*]{1,6}[s*]{2,6}(?:y{1,9}|ies)\\b(?! ?(?:cat|willow))|sl[u*]{1,6}t{1,6}s?\\b|s\\.o\\.b\\b|sh[i!]\\+(?![\\w+])|bi\\+ch)',
    '\\b(?:d[*#]{1,2}c?k|c[*#]{1,2}c?k|tw[*#]t|a[*#]s|n[*#]{3,4}(?:a|er|r)|b[*#]{2,4}c?h|s[*#]{1,2}t|b[*#]stard)s?\\b',
    '(?<![\\w$])(?:[a@]\\$[$s]|as\\$|@ss|@55)(?![\\w$({/-])|\\b(?:f[@*#]ck|s(?!\\|\\|)[#*|!$%@]{2}t|sh[#@]t|s hit|masterbat|l3i[t+]ch)',
  ].join('|'),
  'gi',
);
