/** The Unicode glyph for each CP437 code. */
export const GLYPHS: string =
  ' ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼' +
  ' !"#$%&\'()*+,-./0123456789:;<=>?' +
  '@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_' +
  '`abcdefghijklmnopqrstuvwxyz{|}~⌂' +
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ' +
  'áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀' +
  'αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

/** Maps a UTF-16 code unit to its CP437 code, or 0. `♫` is the highest code point in `GLYPHS`. */
const CODES_BY_CODE_UNIT = new Uint8Array('♫'.charCodeAt(0) + 1);
for (let code = 0; code < GLYPHS.length; code++) CODES_BY_CODE_UNIT[GLYPHS.charCodeAt(code)] = code;

export function isInCodePage(character: string): boolean {
  return CODES_BY_CODE_UNIT[character.charCodeAt(0)] > 0;
}

/** Returns the CP437 code of `character`, or that of `?` if it has none. */
export function getCharacterCode(character: string): number {
  return CODES_BY_CODE_UNIT[character.charCodeAt(0)] || getCharacterCode('?');
}
