/** Sorts characters into 26 letters and a few other classes, seeing through accents, look-alikes and leetspeak. */

/** 1 to 26 are the letters. */
export const FOREIGN_LETTER = 27;
export const SPACE = 28;
/** Ends a sentence, or marks code. No phrase goes across one. */
export const STOP = 29;
export const INVISIBLE = 30;
/** Its meaning depends on its neighbours. */
export const CONTEXTUAL = 31;
/** Added to the letter that a digit may stand for. */
export const DIGIT = 32;

const LOOK_ALIKES = pairs(
  'аa вb сc ԁd еe һh нh іi јj кk мm оo рp ѕs тt уy хx αa βb εe ιi κk νv οo ρp τt υu χx ıi łl øo ɡg ßs',
);
const LEET = pairs('0o 1i 3e 4a 5s 7t');

const classes = new Uint8Array(0x11_0000);

export function classOf(codePoint: number): number {
  return classes[codePoint] || (classes[codePoint] = classify(String.fromCodePoint(codePoint)));
}

function letterOf(character: string): number {
  return character.charCodeAt(0) - 96;
}

function classify(character: string): number {
  if (/[\p{Default_Ignorable_Code_Point}\p{Mn}]/u.test(character)) return INVISIBLE;
  if (/['’\\.!@$\n]/.test(character)) return CONTEXTUAL;
  if (/[?;={}|。]/.test(character)) return STOP;
  if (/\d/.test(character)) return DIGIT + (LEET.has(character) ? letterOf(LEET.get(character) ?? '') : FOREIGN_LETTER);
  const plain = character
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{Mn}/gu, '');
  const latin = LOOK_ALIKES.get(plain) ?? plain;
  if (/^[a-z]$/.test(latin)) return letterOf(latin);
  return /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]/u.test(character) ? FOREIGN_LETTER : SPACE;
}

function pairs(list: string): Map<string, string> {
  return new Map(list.split(' ').map((pair) => [pair.charAt(0), pair.charAt(1)]));
}

/** The class of a `CONTEXTUAL` character. */
export function classInContext(text: string, at: number, inWord: boolean): number {
  const next = text.charAt(at + 1);
  const beforeLetter = next !== '' && classOf(next.charCodeAt(0)) <= FOREIGN_LETTER;
  const joins = inWord && beforeLetter;
  switch (text.charAt(at)) {
    case '\n':
      return next === '\n' ? STOP : SPACE;
    case '.':
      return joins ? SPACE : STOP;
    case '!':
      return joins ? letterOf('i') : STOP;
    case '@':
      return joins ? letterOf('a') : SPACE;
    case '$':
      return joins || (inWord && (next === '$' || text.charAt(at - 1) === '$')) ? letterOf('s') : SPACE;
    case '\\':
      return SPACE;
    default:
      // An apostrophe: "don't" is the word "dont".
      return joins ? INVISIBLE : SPACE;
  }
}
