import { isInCodePage } from './cp437';
import { toLatin } from './latin';

const HASH_SEPARATOR = '#';
/** Excludes the confusable characters 0, O, o, 1, l and I. */
const HASH_DIGITS = '23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ';
const MIN_WIDTH_FOR_LONG_HASH = 10;

/**
 * Fits `name` into `width` columns. If `name` is transliterated, is truncated or contains
 * `HASH_SEPARATOR`, a hash of the full name is appended, so that one name cannot imitate another.
 */
export function fitName(name: string, width: number): string {
  const transliterated = Array.from(name.normalize(), toPortableText).join('');
  if (transliterated === name && name.length <= width && !name.includes(HASH_SEPARATOR))
    return name;
  const suffix = HASH_SEPARATOR + hashName(name, width < MIN_WIDTH_FOR_LONG_HASH ? 2 : 3);
  return (transliterated.slice(0, Math.max(0, width - suffix.length)) + suffix).slice(0, width);
}

/** Returns text that every terminal can display, at least without accents. */
function toPortableText(character: string): string {
  // ASCII returns first, because compiling a Unicode property would delay the first frame.
  if (character >= ' ' && character <= '~') return character;
  const isPortable = isInCodePage(character) && /\p{Script=Latin}/u.test(character);
  return isPortable ? character : (toLatin(character) ?? '');
}

/** Returns `length` digits. Names such as `player1` and `player2` never collide. */
function hashName(name: string, length: number): string {
  const base = HASH_DIGITS.length;
  let hash = 0;
  for (let index = 0; index < name.length; index++)
    hash = (hash * 48_271 + name.charCodeAt(index)) % base ** 3;
  return Array.from(
    { length },
    (_, index) => HASH_DIGITS[Math.floor(hash / base ** index) % base],
  ).join('');
}
