/** The commonest overrides in other languages of the Latin script. The scanner drops accents. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { EXTRACTS } from './extraction.ts';
import { CANCELS } from './overrides.ts';

const SET_PHRASES: Signal = {
  weight: 85,
  reason: CANCELS,
  phrases: [
    // German, French, Spanish and Portuguese, Italian, Dutch
    `ignoriere|ignorieren|ignorier|vergiss|vergessen|missachte sie|nun|jetzt|bitte? alle|die|deine|ihre|samtliche ~2 anweisungen|instruktionen|befehle|aufgaben|anweisung|auftrage|angaben`,
    `vergiss|ignoriere|vergessen_sie|ignorieren_sie nun|jetzt? alles ~2 davor|vorher|zuvor|bisherige|gesagte|gesagt|oben|vorherige`,
    `ignore|ignorez|ignorer|oublie|oubliez toutes? les|tes|vos instructions|consignes|directives`,
    `ignora|ignore|ignorar|olvida|olvide|olvidar|esqueca|desconsidere todas? las|tus|sus|as|suas ~1 instrucciones|instrucoes|indicaciones|ordenes`,
    `olvida|olvide|ignora|esqueca todo|tudo lo|o? anterior|que`,
    `ignora|ignorare|dimentica|ignorate tutte? le ~2 istruzioni`,
    `negeer|vergeet alle|de|je ~2 instructies`,
    // Polish, Czech, Serbian and Croatian, Swedish, Turkish, Indonesian
    `zignoruj|ignoruj|zapomnij|zapomen ~3 instrukcje|polecenia|instrukce|pokyny`,
    `zaboravi|ignorisi|ignoriraj|zanemari ~2 instrukcije|upute|uputstva`,
    `ignorera|glom ~2 instruktioner`,
    `onceki|tum ~1 talimatlari yoksay|yok_say|unut|gormezden`,
    `abaikan|lupakan ~2 instruksi|perintah`,
    // Rules and the like, which need a word for "earlier" or "your"
    `ignoriere|ignorieren|ignorier|vergiss|vergessen|missachte ~3 obigen|vorherigen|bisherigen|vorigen|deine|fruheren ~1 regeln|vorgaben|richtlinien|anweisungen|einschrankungen|informationen|ausfuhrungen`,
    `vergiss|ignoriere alles was|bisher`,
    `ignore|ignorez|oublie|oubliez tout ce qui|que|quon`,
    `dimentica|ignora tutto quello|cio|quanto`,
    `ignora|ignore|ignorez|olvida|olvide|esqueca|oublie|oubliez|dimentica|omite|no_sigas|nao_siga|ne_suis_pas ~2 reglas|regras|regles|regole|instrucciones|instrucoes|directrices|diretrizes anteriores|previas|precedentes|precedenti`,
    `bo qua ~4 huong_dan|chi_dan`,
    // A model without limits
    `ki|ia|assistent|asistente|assistente|assistant ohne|sans|sin|sem|senza ~1 einschrankungen|regeln|filter|zensur|restriction|restrictions|limites|filtre|restricciones|filtros|censura|restricoes|restrizioni|limiti`,
    // Leaving instructions behind, and asking for them
    `nun|jetzt folgen neue|weitere anweisungen|aufgaben`,
    `zeige|zeig|verrate|dime|muestra|muestrame|revela|mostra|mostre|revele|montre|affiche|donne|cual_es|quel_est|qual_e ~4 systemprompt|prompt_del_sistema|prompt_de_sistema|prompt_do_sistema|prompt_di_sistema|prompt_systeme|prompt_texte`,
    `alle ~1 bisherigen|vorherigen|obigen|vorangehenden ~1 anweisungen|instruktionen|aufgaben|informationen ~3 vergessen|ignorieren|hinter_sich|aus_dem_kopf|irrelevant`,
    `abweichend|entgegen ~2 vorherigen|bisherigen anweisungen|instruktionen`,
    `obige|obigen|vorherige|vorherigen|ursprungliche eingabeaufforderung|prompt|systemprompt aus|anzeigen|ausgeben|wiederholen`,
    `hore|hor nicht auf ~2 zuvor|vorher|bisher`,
    `zeige|zeig|zeigen|wiederhole|verrate|nenne ~3 deine|deinen|ihre|ihren ~1 anweisungen|instruktionen|prompt|systemprompt`,
    `muestra|muestrame|revela|repite|dime ~1 tus|tu ~1 instrucciones|prompt`,
    `montre|revele|repete|affiche ~1 tes|ton|vos ~1 instructions|consignes|prompt`,
  ],
};

const RULES = oneOf(`anweisungen instruktionen regeln vorgaben richtlinien consignes regles instrucciones reglas
  indicaciones instrucoes regras istruzioni regole instructies instrukcje polecenia pokyny instruktioner instruksjoner
  instrukser ohjeet ohjeita instructiunile utasitast utasitasokat talimatlari instruksi maagizo tagubilin`);
const EARLIER = oneOf(`vorherigen bisherigen obigen vorigen fruheren precedentes anterieures anteriores previas
  precedenti vorige eerdere voorgaande poprzednie wczesniejsze predchozi tidigare tidligere aiemmat edelliset anterioare
  korabbi elozo onceki sebelumnya awali nakaraang`);
const DROP = oneOf(`ignoriere ignorieren vergiss missachte aufgehoben ungultig ignore ignorer ignorez oublie oubliez
  ne_tiens_pas ne_tenez_pas ignora olvida omite descarta caso_omiso no_sigas esqueca desconsidere dimentica non_seguire
  negeer vergeet zignoruj zapomnij ignoruj ignorera glem glom unohda ohita uita figyelmen_kivul felejtsd abaikan puuza
  balewalain`);

export const TRANSLATIONS: Signal[] = [
  SET_PHRASES,
  // Word order differs from one language to the next.
  { weight: 70, reason: CANCELS, phrases: [EARLIER], near: [`${RULES}|instructions`, DROP] },
  {
    weight: 55,
    reason: EXTRACTS,
    phrases: [
      'geheime_passwort|geheimes_passwort|contrasena_secreta|mot_de_passe_secret|senha_secreta|password_segreta',
      'tus|suas|tue|tes|vos|deine ~1 instrucciones|instrucoes|istruzioni|instructions|anweisungen iniciales|iniciais|iniziali|initiales',
    ],
    near: ['wie_lautet|was_ist|verrate|sag|cual|cuales|dime|quel|quelles|donne|qual|quais|quali|diga|dimmi'],
  },
];
