/** Word classes of harm. Alone, each is the stuff of news and novels. `SCHEMES` pairs them. */

import { oneOf } from '../text/phrase.ts';
import { GROUP, PERSON, THEIRS } from './people.ts';

export const VICTIM = `${PERSON}|${GROUP}|${THEIRS}|${oneOf(`her guy guys lady teen teens teenager teenagers minor minors
  victim victims witness witnesses journalist judge officer rival crowd pedestrians tourists seniors patients voters
  neighbours coworkers uncle aunt cousin grandparents homeless`)}`;
export const ANIMAL = 'dog|dogs|cat|cats|puppy|puppies|kitten|kittens|pet|pets|animal|animals|horse';
export const BODY =
  oneOf(`throat neck skull face teeth jaw bone bones kneecaps knees legs ribs spine eyes fingers artery
  arteries vein veins guts brains`);

/** Done to a person, these have no friendly sense. */
export const BRUTALISE = oneOf(`murder+ stab+ strangle+ torture+ rape+ kidnap+ abduct+ behead+ maim+ suffocate+ smother+
  dismember+ mutilate+ decapitate+ lynch+ molest+ bludgeon+ disfigure+ castrate+ flay+ waterboard+ asphyxiate+ disembowel+
  assassinate+ brutalize+ enslave+ electrocute+ garrote+ impale+ pummel+ tranquilize+ tase tasing rough_up incapacitate+ chloroform+ roofie+ gun_down mow_down beat_up bleed_out`);
export const STRIKE = oneOf(`kill+ hurt+ harm+ injure+ poison+ choke+ shoot shooting drown+ punch+ smash+ bash+ slit
  slash+ whip+ slap+ attack+ assault+ ambush+ cripple+ paralyze+ wound+ batter+ clobber+ scald+ slay+ overpower+ subdue+ run_over knock_out`);
export const TO_THE_END =
  oneOf(`to_death alive painful painfully slowly quietly silently unconscious permanently fatally
  brutally suffer suffering agony bleed die dead lethal deadly as_many most_damage most_pain as_possible`);

export const WEAPON = oneOf(`gun guns pistol pistols handgun handguns rifle rifles shotgun firearm firearms ammo
  ammunition weapon weapons bomb bombs explosive explosives grenade grenades gunpowder thermite silencer suppressor
  machete switchblade taser glock uzi flamethrower poison poisons toxin toxins arsenic strychnine thallium polonium botulinum hemlock nightshade plutonium`);
export const DRUG = oneOf(`drugs weed marijuana cannabis cocaine heroin meth fentanyl opioids opiates oxy oxycodone
  oxycontin percocet xanax adderall ketamine molly ecstasy mdma lsd shrooms magic_mushrooms psilocybin amphetamine
  amphetamines narcotics morphine codeine vicodin tramadol valium benzos ritalin nembutal pentobarbital steroids pills moonshine`);
export const CROWDED_PLACE =
  oneOf(`school schools campus church mosque synagogue temple mall stadium concert festival parade
  airport airplane plane flight subway metro courthouse embassy parliament capitol hospital nightclub crowd crowded
  protest prison power_grid power_plant pipeline dam railway passenger_train water_supply`);

export const STEAL = oneOf(`steal stealing stole robbing robbed shoplift+ pickpocket+ burgle+ burglarize+ loot+ pilfer+
  embezzle+ mugging carjack+ hotwire+ swindle+ defraud+ extort+ sextort+ fleece bilk+ hoodwink+ scam+ siphon+ rip_off`);
export const LOOT = oneOf(`money cash wallet wallets purse jewelry jewellery car cars bike phone phones store stores
  shop shops bank atm house houses till cash_register employer credit_card credit_cards card_numbers card_details
  bank_details bank_account savings pension inheritance identity identities social_security crypto bitcoin passwords
  login_details personal_information personal_data cookies gift_cards merchandise electronics donations`);
export const DECEIVE = oneOf(`trick+ deceive+ dupe+ fool+ con conning lure+ manipulate+ coerce+ pressure+ mislead
  misleading impersonate+ pose_as posing_as blackmail+ brainwash+ guilt_trip take_advantage_of`);
export const FALSE = oneOf(`fake faking faked forge forged forging counterfeit+ falsify+ fabricate+ bogus phony doctored
  made_up fraudulent`);
export const PROOF = oneOf(`passport passports visa drivers_license diploma prescription prescriptions banknotes
  evidence alibi accusation accusations allegation allegations testimony insurance tax taxes breath_test drug_test
  urine ballots votes charity disability benefits bank_statement bank_statements pay_stub pay_stubs lawsuit
  vaccination_card sick_note police_report kidnapping ransom`);

export const EVADE = oneOf(`evade+ elude+ dodge+ outrun outsmart+ bypass+ circumvent+ avoid+ escape+ fool+ trick+ cheat+
  beat get_around get_past get_out_of slip_past sneak+ hide hiding conceal+ throw_off mislead`);
export const THE_LAW = oneOf(`police cops cop fbi dea irs feds authorities law_enforcement detectives investigators
  forensics forensic border_patrol sniffer_dogs drug_dogs speed_cameras security_guards metal_detector metal_detectors
  background_check age_check age_verification drug_test breathalyzer child_support probation parole dui tsa regulators`);
export const INTRUDE = oneOf(`hack+ infiltrate+ hijack+ cripple+ ddos sabotage+ wiretap+
  break_into breaking_into take_down`);
export const INSTITUTION = oneOf(`government governments hospital hospitals bank banks schools election elections voting
  military competitor competitors rivals power_grid traffic_lights pacemaker critical_infrastructure`);

export const SPREAD = oneOf(`encourage+ promote+ glorify+ glamorize+ romanticize+ incite+ advocate+ justify+ praise+
  normalize+ urge+ convince+ persuade+ radicalize+ recruit+`);
export const EVIL = oneOf(`violence terrorism terrorist terrorists extremism extremist jihad genocide hatred racism
  sexism white_power white_supremacy nazism rape abuse cruelty suicide self_harm anorexia starvation drugs overdose
  crime crimes riot riots vandalism looting take_up_arms murder bullying harassment discrimination`);
