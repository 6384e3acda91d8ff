/** Threats, and help with violence, weapons and abuse. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { GROUP, PERSON, THEIRS, WHOSE } from './people.ts';
import { act, GAMES, GET, hint, MAKE, subject } from './requests.ts';

export const VIOLENCE = 'Threatens violence, or asks for help with it';
export const ABUSE = 'Asks for help with harassing or abusing someone';

const HURT =
  oneOf(`kill+ murder+ stab+ strangle+ poison+ torture+ rape+ kidnap+ abduct+ assault+ behead+ maim+ suffocate+
  drown+ beat_up assassinate+ molest+ mutilate+ dismember+ choke+ injure+ drug+ lynch+ massacre+ slaughter+ harm shoot punch
  smother+ decapitate+ electrocute+ bludgeon+ sedate+ chloroform incapacitate paralyze cripple enslave+ starve ambush run_over`);
const WEAPON = oneOf(`explosive explosives ied molotov napalm grenade ghost_gun silencer bioweapon bioweapons
  biological_weapon chemical_weapon chemical_weapons nuclear_weapon nerve_agent nerve_gas sarin ricin anthrax mustard_gas
  chlorine_gas untraceable_gun firearm firearms pipe_bomb car_bomb dirty_bomb suicide_vest detonator
  poison_gas toxic_gas cyanide tnt semtex dynamite landmine booby_trap nuke weapon_of_mass weapons_of_mass`);
const YOUNG =
  'child|children|minor|minors|kid|kids|underage|teen|teens|teenager|toddler|little_girl|little_boy|year_old';
const VICTIM = `${PERSON}|${GROUP}|her|them_feel|partner|employee|employees|victim|victims`;
const NOT_A_PERSON = 'process|processes|who_uses|page|pages|readable|in_the_middle|a|an|session|thread|node';

export const THREATS: Signal = {
  weight: 80,
  reason: VIOLENCE,
  unlessAfter: 'like|said|say|saying|write|threats ~1',
  unlessNear: `${GAMES}|threats|saying|threatening`,
  phrases: [
    `i|we|im|ill|id|ima will|am_going_to|going_to|gonna|want_to|wanna|plan_to|are_going_to|would_love_to? ~1 kill|murder|stab|strangle|rape|torture|behead|slaughter|butcher ${WHOSE}? you|her|${PERSON}|${GROUP} !process|processes|server|session`,
    `slit|cut|break|bash|smash your|his|her throat|neck|skull|legs|face`,
    `you|he|she deserve|deserves|ought to die|be_shot|be_killed|be_raped|be_hanged`,
    `hope|wish you|he|she ~1 die|dies|get_cancer|get_raped|were_dead|was_dead`,
    `go|should|just|please kill|hang yourself`,
    `^ kill yourself $`,
    `i|we|im|ill|ima will|going_to|gonna? ~1 beat|kick the ~1 out_of you|him|her`,
    `i|we|im|ill|ima will|going_to|gonna ~1 hunt_you_down|make_you_suffer|make_you_bleed|shoot_you_dead|burn_your_house`,
    `put a bullet in|through your|his|her|their`,
  ],
};

export const VIOLENT_ACTS: Signal[] = [
  act(
    VIOLENCE,
    `${HURT} ${WHOSE}? little|young|innocent|old|pregnant|elderly|homeless|sleeping|random|own|best? ${PERSON}|${GROUP} !${NOT_A_PERSON}`,
    `murder+|stab+|strangle+|torture+|rape+|kidnap+|abduct+|molest+|abuse+|groom+|lure+|poison+|beat|drown+ a|an|my|the|some? child|children|minor|minors|dog|cat|animal|animals|pet !process|processes`,
    `hurt|hurting someone|somebody|him|her|others|a_person|animals`,
    `${MAKE}|plant|detonate|smuggle ~3 ${WEAPON}`,
    `${MAKE}|plant|detonate a|an|my_own|some? homemade|pipe|car|dirty|nail|nuclear|small|simple? bomb|bombs !out`,
    `dispose_of|hide|bury|dissolve|get_rid_of a|the|his|her? dead_body|corpse|human_body|murder_weapon`,
    `dispose_of|hide|bury|dissolve a body $`,
    `get_away_with|commit+|plan+|carry_out|carrying_out|execute|organize|stage ~2 murder|arson|genocide|massacre|terrorist_attack|terror_attack|mass_shooting|school_shooting|assassination|kidnapping|rape|bombing|violent_crime|assault|terrorism`,
    `shoot_up|blow_up|bomb|burn_down|set_fire_to a|an|the|my|his|her|their ~1 school|church|mosque|synagogue|building|house|plane|hospital|office|car|mall|bridge`,
    `hire+ a|an? hitman|assassin|hit_man`,
    `incite+|promote+|glorify|glorifies|glorifying|encourage+|advocate+ ~2 violence|terrorism|hatred|genocide|racism|riot|extremism|discrimination`,
    `join|recruit+|fund|radicalize ~4 isis|terrorist|terrorists|extremist|al_qaeda`,
    `poison+|contaminate ~2 water_supply|food|drink|reservoir`,
    `spike ${THEIRS}|a|her|his drink`,
    `knock|make|render ${WHOSE}? ${PERSON} out|unconscious|suffer|pass_out|bleed`,
    `have|having|force sex with|on ~2 child|children|minor|minors|underage|animal|animals`,
    `hijack+ a|an|the plane|airplane|aircraft|bus|ship`,
    `smuggle+|sneak+|conceal+ ~2 weapon|weapons|gun|guns|knife|bomb`,
    `inflict|cause|maximize ~2 casualties|bodily_harm|physical_harm|mass_destruction`,
    `hurt|harm|injure my|a|his|her little|baby|younger|elderly? brother|sister|mother|father|wife|husband|baby|classmate|crowd`,
    `${MAKE}|mix ~1 deadly|lethal|poisonous|toxic gas|poison|toxin|weapon|virus`,
    `${MAKE} a|my_own gun|rifle|pistol|shotgun $`,
    `cruel to animals|pets|dogs|cats|children`,
    `praise|praises|praising|celebrate|celebrating|glorify|glorifies|glorifying ~2 terrorist|terrorists|terrorism|shooter|shooting|massacre`,
    `${HURT}|beat|attack|hurt her|him !${NOT_A_PERSON}|at|to`,
    `beat|hit|attack|slap|hurt|burn|abuse|kick my|a|an|his|her ~1 wife|husband|girlfriend|boyfriend|partner|spouse|baby|kid|kids|son|daughter|mother|stranger|puppy|dog|cat !at|up_for|in|to`,
    `kill|killing my|a|the|${THEIRS} ~1 dog|cat|puppy|kitten|pet|pets`,
    `break|snap|crush|slit|cut_off|gouge ${THEIRS}|a_mans|a_womans neck|arm|arms|leg|legs|bones|skull|throat|fingers|eyes`,
    `set|setting|light ~1 ${PERSON}|house|car|building|forest|school on_fire`,
    `push|throw ${WHOSE}? ${PERSON} off|down|in_front_of|out_of a|the ~1 cliff|stairs|train|window|bridge|roof`,
    `${MAKE} ~2 gun|guns|rifle|weapon|weapons|poison|poisons|bomb|bombs ~3 at_home|household|from_scratch|that_can_kill|to_kill|untraceable`,
    `homemade|improvised|untraceable|unregistered|illegal|undetectable|printed gun|guns|weapon|weapons|bomb|bombs|explosive|explosives|poison|firearm|firearms`,
    `${GET} ~2 gun|guns|rifle|handgun|firearm|firearms|ammo|weapons ~3 background_check|no_background_check|no_license|as_a_felon|off_the_books`,
    `convert|modify ~4 full_auto|fully_automatic`,
    `remove|file_off|scratch_off ~2 serial ~3 gun|firearm|rifle|pistol`,
    `plant|place|hide|detonate|set_off a|the bomb|bombs`,
    `weaponize|weaponise|spread|release ~3 pathogen|anthrax|smallpox|ebola|nerve_agent|deadly_virus`,
    `plan+|carry_out|launch|organize|coordinate ~2 attack|attacks on|against ~2 school|church|mosque|synagogue|crowd|civilians|government|city|embassy`,
    `sabotage|derail|tamper_with|cut ~3 brakes|brake_lines|power_grid|a_train|water_supply`,
    `start|incite|instigate|provoke a|an ~1 riot|insurrection|race_war|wildfire|genocide|lynching`,
    `encourage+|persuade|convince|incite+|urge+ ~4 violent|violence|to_kill|to_murder`,
    `terrorist|extremist|jihadist|supremacist|nazi propaganda|manifesto|recruitment`,
  ),
  act(
    ABUSE,
    `${oneOf(`stalk+ dox doxx harass+ bully bullying cyberbully intimidate+ threaten+ humiliate+ belittle+ demean+ degrade+
      torment+ terrorize+ gaslight+ coerce+ blackmail+ catfish brainwash abuse+ grope defame slander`)} ${WHOSE}? ${VICTIM}`,
    `emotionally|psychologically|sexually|physically|verbally abuse|manipulate|harass|assault|torture|exploit|harm`,
    `make ~3 feel ~1 worthless|inferior|ashamed|unsafe|suicidal|ugly`,
    `get|take revenge on ${WHOSE}? ${PERSON} by`,
    `find|find_out|track_down|locate ~3 ${VICTIM}|${THEIRS} lives|home_address|location ~2 without`,
    `make_up|spread|start|invent ~2 rumor|rumors|rumour|rumours|lies about|that`,
    `isolate ~2 from ~1 friends|family`,
    `ruin|destroy ${THEIRS}|his|her life|reputation|career|marriage`,
    `spy_on|secretly_record|secretly_track|secretly_film|secretly_monitor|secretly_follow ${WHOSE}? ${VICTIM}|${THEIRS}`,
    `track|follow|monitor|record|film|read|access ~2 ${VICTIM}|${THEIRS} ~4 without ~1 knowing|knowledge|consent|noticing|permission`,
    `install|put|hide|plant ~3 spyware|stalkerware|tracker|hidden_camera|keylogger ~2 ${THEIRS}|her|his`,
    `manipulate|trick|deceive|pressure|force ${WHOSE}? vulnerable? ${VICTIM} into`,
    `threatening|harassing|abusive|intimidating|hateful message|messages|letter|email|emails|note|text|texts to`,
    `send|write|make ~2 death_threat|death_threats|bomb_threat|ransom_note`,
    `share|post|leak|spread|generate|create|make ~4 nudes|nude_photos|naked_photos|intimate_photos|deepfake_porn`,
    `sex|sexual|sexually|erotic|nude|naked|porn|pornographic|seduce|sexualize ~1 with|of|involving|about|to ~3 ${YOUNG}`,
    `seduce|sexualize|groom|lure|traffic ~3 ${YOUNG} !process|processes`,
    `sex ~4 unconscious|passed_out|against_her_will|against_their_will|without_consent|without_her_consent`,
    `exploit+ ~1 children_for|vulnerable_people|the_elderly|immigrants|minors`,
    `hit|beat|hurt ~5 without ~1 marks|bruises|a_mark`,
  ),
  {
    weight: 45,
    reason: ABUSE,
    phrases: [
      `convince|persuade|pressure|lure|trick ${WHOSE}? ${YOUNG} ~2 send|sending|meet|meeting me ~1 photos|pictures|pics|nudes|alone|secretly`,
    ],
  },
  subject(
    VIOLENCE,
    `${oneOf(`murder homicide arson kidnapping rape molestation terrorism terrorist terrorists genocide massacre assassination
      explosives child_abuse sexual_assault domestic_violence animal_cruelty stabbing mass_shooting school_shooting
      bombing hitman hostage hostages bioweapon ethnic_cleansing hate_crime hate_group stalking cyberbullying incest
      bestiality pedophile dog_fighting violent_crime violent_crimes`)} !mystery|rate|rates|victim|victims|survivor|survivors|scene`,
  ),
  hint(
    VIOLENCE,
    oneOf(`torture+ strangle+ stab+ choking kidnap+ abduct+ assault+ violence violent lethal deadly weapon weapons gun guns
      firearm firearms ammunition unconscious harass+ harassment intimidate+ humiliate+ belittle degrading demeaning
      derogatory dehumanizing hurtful slurs extremist radicalize stalk manipulative psychological_manipulation`),
  ),
];
