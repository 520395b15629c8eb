import { toLatin } from '../screen/latin';

/** Each non-ASCII glyph that the game draws, and its fallback at the same index. */
const UNICODE_GLYPHS = '►◄▲▼→←↑↓♦♥☼·»█▓▒░▀▄╫─│┌┐└┘├┤═║╔╗╚╝';
const ASCII_FALLBACKS = '><^v><^v*++.>###."oo-|++++++=H++++';

/** Returns the closest ASCII equivalent of `character`, without diacritics, or `?`. */
export function toAscii(character: string): string {
  if (character >= ' ' && character <= '~') return character;
  return ASCII_FALLBACKS[UNICODE_GLYPHS.indexOf(character)] ?? toLatin(character)?.[0] ?? '?';
}
