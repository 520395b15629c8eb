import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { getCharacterCode, GLYPHS } from '../../src/screen/cp437';
import { detectCapabilities } from '../../src/terminal/capabilities';
import { getTerminalGlyph } from '../../src/terminal/font';
import { createTestRequiring } from '../support/prerequisites';

const FONT_DIRECTORY = '/usr/share/consolefonts';
const CONSOLE = detectCapabilities({ TERM: 'linux' }, {});
/** Heads, food, walls, an open frame, a life and a lost one, bodies, and a bonus. */
const PIECES = [...'►◄▲▼♦▓▒░♥·═║╫o$'];

/** Returns the characters that map to each glyph index of the PSF font `file`. */
function readUnicodeTable(file) {
  const font = gunzipSync(readFileSync(`${FONT_DIRECTORY}/${file}`));
  if (font.readUInt16LE(0) === 0x0436) {
    const start = 4 + (font[2] & 1 ? 512 : 256) * font[3];
    return font.toString('utf16le', start).split('\uffff');
  }
  const start = font.readUInt32LE(8) + font.readUInt32LE(16) * font.readUInt32LE(20);
  const entries = font.toString('latin1', start).split('\xff');
  return entries.map((entry) => Buffer.from(entry, 'latin1').toString());
}

createTestRequiring("Debian's console fonts", existsSync(FONT_DIRECTORY))(
  "Debian's console fonts have every glyph sent, and a distinct glyph for each piece",
  () => {
    const sentGlyphs = [...new Set([...GLYPHS].map((_, code) => getTerminalGlyph(code, CONSOLE)))];
    // The Goha faces cannot draw even a box.
    const files = readdirSync(FONT_DIRECTORY).filter((file) =>
      /^(?!.*Goha).*\.psf\.gz$/.test(file),
    );
    expect(files).toContain('Lat15-Fixed16.psf.gz');
    for (const file of files) {
      const table = readUnicodeTable(file);
      const findGlyphIndex = (glyph) => table.findIndex((characters) => characters.includes(glyph));
      expect([file, sentGlyphs.filter((glyph) => findGlyphIndex(glyph) < 0)]).toEqual([file, []]);
      const glyphIndexes = new Set(
        PIECES.map((piece) => findGlyphIndex(getTerminalGlyph(getCharacterCode(piece), CONSOLE))),
      );
      expect([file, glyphIndexes.size]).toEqual([file, PIECES.length]);
    }
  },
);

test.each([
  ['the Linux console', CONSOLE, '"o█'],
  ['an ASCII terminal', detectCapabilities({}, { ascii: true }), '"o#'],
])('on %s, each half block has a distinct fallback', (_, capabilities, expected) => {
  expect(
    [...'▀▄█'].map((block) => getTerminalGlyph(getCharacterCode(block), capabilities)).join(''),
  ).toBe(expected);
});
