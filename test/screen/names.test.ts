import fc from 'fast-check';
import { GLYPHS } from '../../src/screen/cp437';
import { fitName } from '../../src/screen/names';
import { toAscii } from '../../src/terminal/ascii';

const toAsciiText = (text) => [...text].map(toAscii).join('');

test.each([
  ['grace', /^grace$/],
  ['José', /^José$/],
  ['twelve-chars', /^twelve-chars$/],
  ['Иван', /^Ivan#\w{3}$/],
  ['Жёлудь', /^Zhyolud'#\w{3}$/],
  ['Νίκος', /^Nikos#\w{3}$/],
  ['שרה', /^shrh#\w{3}$/],
  ['كريم', /^krym#\w{3}$/],
  ['Łukasz', /^Lukasz#\w{3}$/],
  ['李🐍', /^#\w{3}$/],
  ['►♦\x1bx', /^x#\w{3}$/],
  ['alexander.smith', /^alexande#\w{3}$/],
])('%j is drawn as %s', (name, expected) => expect(fitName(name, 12)).toMatch(expected));

test.each([7, 12, 32])('in %i columns these names all differ, in ASCII too', (width) => {
  const names = [
    ...['Иван', 'Петр', 'Ivan', fitName('Иван', width), 'grace', 'gracе', 'απ', 'ap'],
    ...['李明', '王芳', 'さくら', '민준', '🐍', '🐢', 'alexander.smith', 'alexander.jones'],
    ...Array.from({ length: 10 }, (_, index) => `long-winded-player-${index}`),
  ];
  expect(new Set(names.map((name) => toAsciiText(fitName(name, width)))).size).toBe(names.length);
});

test('any name fits any width, in glyphs of the code page', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(20), (name, width) => {
      expect(fitName(name, width).length).toBeLessThanOrEqual(width);
      expect([...fitName(name, width)].filter((glyph) => !GLYPHS.includes(glyph))).toEqual([]);
    }),
  );
});
