import fc from 'fast-check';
import { getCharacterCode, GLYPHS } from '../../src/screen/cp437';
import { fitText, wrapLines } from '../../src/screen/text';
import recorded from '../fixtures/cp437.json';

test('the code page matches the fixture in both directions', () => {
  expect([...GLYPHS]).toEqual(recorded.glyphs.map(({ glyph }) => glyph));
  for (const { code, glyph } of recorded.glyphs.slice(1))
    expect(getCharacterCode(glyph)).toBe(code);
});

test.each([
  ['José', 'José'],
  ['Jose\u0301', 'José'],
  ['Łukasz Dvořák', 'Lukasz Dvorák'],
  ['李🐍', '??'],
  ['Лабиринт', 'Labirint'],
  ['a\x1b[2J', 'a?[2J'],
  ['A name that is too long', 'A name that is»'],
])('%j is drawn as %j', (text, expected) => expect(fitText(text, 15)).toBe(expected));

test('any text fits, in glyphs of the code page', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(fitText(text, 8).length).toBeLessThanOrEqual(8);
      expect([...fitText(text, 8)].filter((glyph) => !GLYPHS.includes(glyph))).toEqual([]);
    }),
  );
});

test('lines break at spaces, and inside a word only if it exceeds the width', () => {
  expect(wrapLines('one two three abcdefghij', 7)).toEqual(['one two', 'three', 'abcdefg', 'hij']);
});
