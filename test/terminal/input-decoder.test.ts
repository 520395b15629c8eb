import fc from 'fast-check';
import { ScanCode } from '../../src/keyboard/keys';
import { InputDecoder } from '../../src/terminal/input-decoder';
import { jestClock } from '../support/jest-clock';

jest.useFakeTimers();

const getInputName = (input) =>
  typeof input === 'string'
    ? input
    : input.character >= ' '
      ? input.character
      : ScanCode[input.scanCode];

/** In `events`, a string is one read, and a number is a delay in milliseconds. */
function decode(...events) {
  const names = [];
  const decoder = new InputDecoder(jestClock, (input) => names.push(getInputName(input)));
  for (const event of events) {
    if (typeof event === 'number') jest.advanceTimersByTime(event);
    else decoder.write(Buffer.from(event, 'latin1'));
  }
  decoder.reset();
  return names.join(' ');
}

test.each([
  [['\x1b[A\x1b[D'], 'Up Left'],
  [['\x1bOAW'], 'Up W'],
  [['\x1b', 150, '[A'], 'Up'],
  [['\x1b[', 150, '1;5', 150, 'A'], 'Up'],
  [['\x1b[1;2A\x1b[1;10B\x1b[5C\x1bO5D\x1b[a\x1b\x1b[B'], 'Up Down Right Left Up Down'],
  [['\x1b', 299], 'Escape'],
  [['\x1b\x1b', 299], 'Escape Escape'],
  [['\x1b', 50, 'q'], 'Escape q'],
  [['\x1bw', 1000], ''],
  [['\x1b[O\x1b[I'], 'focus lost'],
  [['\xc3', 100, '\xa9'], 'é'],
  [['\xa3', 1000], ''],
  [['\xe2w'], 'w'],
  [['\x1b[', 1000, 'w'], 'w'],
  [['\x1b[1;\x1b[A'], 'Up'],
  [['\x1b[<35;10;20M\x1b[?62;1;2c\x1b[97;3u\x1b[200;200~', 1000], ''],
  [['\x1b]11;rgb:dddd/aaaa\x07\x1bP1$rq\x1b', 100, '\\w'], 'w'],
  [[`\x1b]52;${'d'.repeat(9000)}`, 'aaa\x07w'], 'w'],
  [['\x1b[200~A quick paragraph.\r\x1b[A', 300, 'wasd\x1b', 100, '[201~w'], 'w'],
  [['\x1b[200~never closed', 1000, 'w'], 'w'],
  [[...'\x1b[200~a slow quad\x1b[201~w'].flatMap((byte) => [byte, 150]), 'w'],
  [['\x1b[200~never closed', 600, 'a', 600, 'w'], 'w'],
  [['\x1b\x7f\x1b\r\x1b\xc3\xa9', 1000], ''],
])('%j is %j', (events, expected) => expect(decode(...events)).toBe(expected));

const randomChunks = fc.array(
  fc.oneof(
    fc.constantFrom('\x1b', '\x1b', '[', 'O', ']', ';', '1', '~', 'A', '\x1b[200~', '\x1b[201~'),
    fc.nat(255).map((byte) => String.fromCharCode(byte)),
  ),
  { maxLength: 200, size: 'max' },
);

test('after any bytes and a timeout, the next key is decoded', async () => {
  await fc.assert(
    fc.property(randomChunks, (chunks) => {
      expect(decode(chunks.join(''), 1000, '\x1b[B')).toMatch(/Down$/);
      expect(decode(...chunks, 1000, '\x1b[B')).toMatch(/Down$/);
    }),
    { numRuns: 1000 },
  );
});

test('60,000 Esc bytes decode without a stack overflow', () => {
  expect(decode(`${'\x1b'.repeat(60_000)}[A`)).toMatch(/Escape Up$/);
});

test.each([
  ['\x1bOx\x1bOt\x1bOr\x1bOv\x1bOM\x1bOk\x1bOm\x1bOn', '8 4 2 6 Enter + - .'],
  ['w\x1b[0nd', 'w status d'],
  ['\x1b\x1b[0n', 'Escape status'],
  ['\x1b[200~w\x1b[0nd\x1b[201~', 'status'],
])('%j is %s', (bytes, names) => expect(decode(bytes)).toBe(names));

/** Returns the characters that `bytes` types, after checking that a split makes no difference. */
function decodeText(bytes) {
  const [joined, split] = [[bytes], [...bytes]].map((reads) => {
    let text = '';
    const decoder = new InputDecoder(jestClock, (input) => {
      text += input.character || `<${getInputName(input)}>`;
    });
    for (const read of reads) decoder.write(Buffer.from(read, 'latin1'));
    jest.advanceTimersByTime(1000);
    return text;
  });
  expect(split).toBe(joined);
  return joined;
}

test.each([
  ['kitty: Esc, Enter, Tab, Backspace', '\x1b[27u\x1b[13u\x1b[9u\x1b[127u', '\x1b\r\t\b'],
  ['kitty: Ctrl-C, Ctrl-Z, Ctrl-[', '\x1b[99;5u\x1b[122;5u\x1b[91;5u', '\x03\x1a\x1b'],
  ['kitty: lock keys', '\x1b[27;129u\x1b[99;197u\x1b[1;129A\x1b[119;65u', '\x1b\x03<Up>W'],
  ['kitty: press, repeat, release', '\x1b[119;1:1u\x1b[119;1:2u\x1b[119;1:3u', 'ww'],
  ['kitty: arrow events', '\x1b[1;1:1A\x1b[1;1:2A\x1b[1;1:3A\x1b[3;1:3~', '<Up><Up>'],
  ['kitty: shifted keys and text', '\x1b[97;2u\x1b[61:43;2u\x1b[97;;229u', 'A+å'],
  ['kitty: Ctrl-C on a Cyrillic layout', '\x1b[1089::99;5u\x1b[1089::99u', '\x03с'],
  ['kitty: keypad', '\x1b[57407u\x1b[57414u\x1b[57419u\x1b[57426u', '8\r<Up><Delete>'],
  ['kitty: Shift alone, Alt-Q, Super-Q', '\x1b[57441;2u\x1b[113;3u\x1b[113;9u', ''],
  ['kitty: invalid codes, a flags report', '\x1b[u\x1b[99999999u\x1b[55296u\x1b[?1u', ''],
  ['modifyOtherKeys', '\x1b[27;5;99~\x1b[27;2;87~\x1b[27;1;27~\x1b[27;3;113~', '\x03W\x1b'],
  ['win32: Esc down and up', '\x1b[27;1;27;1;0;1_\x1b[27;1;27;0;0;1_', '\x1b'],
  ['win32: Ctrl, then C', '\x1b[17;29;0;1;8;1_\x1b[67;46;3;1;8;1_', '\x03'],
  ['win32: an arrow, omitted parameters', '\x1b[38;72;0;1;256;1_\x1b[87;;119;1_\x1b[_', '<Up>w'],
  ['win32: Alt-Q, AltGr-Q', '\x1b[81;16;113;1;2;1_\x1b[81;16;64;1;9;1_', '@'],
  ['mintty: application escape key', '\x1bO[', '\x1b'],
  ['8-bit controls as xterm sends them', '\x9bA\x8fB\x9b0n', '<Up><Down><status>'],
  ['characters that end in those bytes', '\xd1\x8f\xc4\x9b\xe2\x80\x9bA', 'яě‛A'],
  ['8-bit controls in UTF-8', '\xc2\x9bA\xc2\x8fB\xc2\x9b0n', '<Up><Down><status>'],
])('%s', (_, bytes, expected) => expect(decodeText(bytes)).toBe(expected));

describe('mouse reports are ignored, and the next key is decoded', () => {
  const toX10 = (values) => String.fromCharCode(...values.map((value) => value + 32));

  test.each([
    ['X10', (...values) => `\x1b[M${toX10(values)}`],
    ['UTF-8', (...values) => Buffer.from(`\x1b[M${toX10(values)}`).toString('latin1')],
    ['SGR', (...values) => `\x1b[<${values.join(';')}M\x1b[<${values.join(';')}m`],
    ['urxvt', (button, column, row) => `\x1b[${button + 32};${column};${row}M`],
  ])('%s', (_, encode) => {
    for (let column = 1; column <= 223; column++) {
      for (const row of [1, 49, 81]) expect(decodeText(`${encode(35, column, row)}w`)).toBe('w');
    }
    expect(decodeText(`\x1b${encode(35, 81, 1)}`)).toBe('\x1b');
  });

  test('a truncated report', () => expect(decodeText('\x1b[M#q\x1b[A')).toBe('<Up>'));
});

test.each([
  [['\x1b[0n', '\x1b[0n'], 'status status'],
  [['\x1b', '\x1b[0n'], 'Escape status'],
  [['\x1b[1;', '\x1b[0n', 'A'], 'status A'],
  [['\x1b[0nw'], 'status w'],
])('a read of one status response keeps its order: %j is %j', (reads, expected) => {
  expect(decode(...reads)).toBe(expected);
});
