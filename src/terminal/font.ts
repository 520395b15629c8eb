import { GLYPHS } from '../screen/cp437';
import { toAscii } from './ascii';
import { Capabilities } from './capabilities';

/** The glyphs in all of Debian's console fonts, which draw a missing glyph as `♦`. */
const CONSOLE_GLYPHS = '♦▲▼→←↑↓█▒░─│┌┐└┘├┤═║╔╗╚╝';
/** Glyphs that those fonts lack, and their substitutes at the same index. */
const MISSING_GLYPHS = '►◄♥▓╫';
const SUBSTITUTE_GLYPHS = '▶◀•█┼';

/** Returns the character to send to the terminal for `code`, a code page 437 value. */
export function getTerminalGlyph(code: number, { unicode, linuxConsole }: Capabilities): string {
  const glyph = GLYPHS[code];
  if (!unicode) return toAscii(glyph);
  if (!linuxConsole || CONSOLE_GLYPHS.includes(glyph)) return glyph;
  return SUBSTITUTE_GLYPHS[MISSING_GLYPHS.indexOf(glyph)] ?? toAscii(glyph);
}
