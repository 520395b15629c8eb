import { createKey, Key, ScanCode } from '../keyboard/keys';

// The game enables none of the extended key encodings, but a killed program can leave one on.

/** The introducer, the parameters and the final byte: `ESC [`, `1;5` and `A` for Ctrl-Up. */
const KEY_SEQUENCE_PATTERN = /^\x1b(\[\[?|O)([\d:;]*)(.)$/;

/** Modifier bits, as xterm and kitty number them. A sequence holds their sum plus 1. */
const SHIFT = 1;
const CTRL = 4;
const CAPS_LOCK = 64;
const NUM_LOCK = 128;

/** The first parameter of xterm's modifyOtherKeys, `ESC [ 27 ; modifiers ; code ~`. */
const MODIFY_OTHER_KEYS = 27;
const KITTY_RELEASE_EVENT = 3;
const KITTY_KEYPAD_START = 57399;
/** kitty's keypad keys, from `KITTY_KEYPAD_START` up. */
const KITTY_KEYPAD: readonly Key[] = [
  ...[...'0123456789./*-+\r=,'].map(createKey),
  ...[
    ScanCode.Left,
    ScanCode.Right,
    ScanCode.Up,
    ScanCode.Down,
    ScanCode.PageUp,
    ScanCode.PageDown,
    ScanCode.Home,
    ScanCode.End,
    ScanCode.Insert,
    ScanCode.Delete,
  ].map(createSpecialKey),
];

/** Bits of `dwControlKeyState`, for the left and the right key. */
const WIN32_ALT = 0b0011;
const WIN32_CTRL = 0b1100;
/** Keys that type no character, by Windows virtual-key code. */
const WIN32_SPECIAL_KEYS = new Map<number, number>([
  [0x21, ScanCode.PageUp],
  [0x22, ScanCode.PageDown],
  [0x23, ScanCode.End],
  [0x24, ScanCode.Home],
  [0x25, ScanCode.Left],
  [0x26, ScanCode.Up],
  [0x27, ScanCode.Right],
  [0x28, ScanCode.Down],
  [0x2d, ScanCode.Insert],
  [0x2e, ScanCode.Delete],
]);

/** Keys that type no character, by sequence without its introducer and modifiers. */
const SPECIAL_KEYS = new Map<string, number>([
  ...createKeyEntries(ScanCode.Up, 'A a'),
  ...createKeyEntries(ScanCode.Down, 'B b'),
  ...createKeyEntries(ScanCode.Right, 'C c'),
  ...createKeyEntries(ScanCode.Left, 'D d'),
  ...createKeyEntries(ScanCode.Home, 'H 1~ 7~'),
  ...createKeyEntries(ScanCode.End, 'F 4~ 8~'),
  ...createKeyEntries(ScanCode.Insert, '2~'),
  ...createKeyEntries(ScanCode.Delete, '3~'),
  ...createKeyEntries(ScanCode.PageUp, '5~'),
  ...createKeyEntries(ScanCode.PageDown, '6~'),
  ...['P [A 11~', 'Q [B 12~', 'R [C 13~', 'S [D 14~', '[E 15~', '17~', '18~', '19~', '20~', '21~'] //
    .flatMap((names, index) => createKeyEntries(ScanCode.F1 + index, names)),
]);

/** Returns the key that `sequence` reports as pressed, or undefined if it reports anything else. */
export function parseKeySequence(sequence: string): Key | undefined {
  const match = KEY_SEQUENCE_PATTERN.exec(sequence);
  if (!match) return undefined;
  const [, introducer, parameterText, final] = match;
  // Each parameter is a list of sub-parameters. An omitted value is 0.
  const parameters = parameterText.split(';').map((text) => text.split(':').map(Number));
  const [codes, [modifiers, eventType] = [], textCodes = []] = parameters;
  if (eventType === KITTY_RELEASE_EVENT) return undefined;

  if (introducer === '[[') return findSpecialKey(`[${final}`);
  if (introducer === 'O') {
    // mintty's application escape key mode.
    if (final === '[') return createKey('\x1b');
    // The keypad in application mode: the final byte is the key's character code plus 64.
    if (/[Mj-y]/.test(final)) return createKey(String.fromCharCode(final.charCodeAt(0) - 64));
  }
  if (final === '_') return parseWin32Key(parameters.map(([value]) => value));
  if (final === 'u') return parseCodePointKey(codes, modifiers, textCodes[0]);
  if (final !== '~') return findSpecialKey(final);
  if (codes[0] === MODIFY_OTHER_KEYS) return parseCodePointKey(textCodes, modifiers);
  return findSpecialKey(`${codes[0]}~`);
}

/**
 * Decodes a key of the kitty keyboard protocol or of modifyOtherKeys, with the same result as its
 * legacy encoding. `baseCode` is the key at the same position on a US keyboard.
 */
function parseCodePointKey(
  [code, shiftedCode, baseCode]: readonly number[],
  modifierParameter?: number,
  textCode?: number,
): Key | undefined {
  const modifiers = (modifierParameter || 1) - 1;
  const keypadKey = KITTY_KEYPAD[code - KITTY_KEYPAD_START];
  if (keypadKey) return keypadKey;
  if (modifiers & ~(SHIFT | CTRL | CAPS_LOCK | NUM_LOCK)) return undefined;
  if (modifiers & CTRL) {
    const character = toCharacter(code > 0x7f && baseCode ? baseCode : code);
    if (character && /[a-z[]/i.test(character))
      return createKey(String.fromCharCode(character.charCodeAt(0) & 0x1f));
  }
  const character = toCharacter(textCode || shiftedCode || code);
  if (!character) return undefined;
  const isUpperCase = !textCode && Boolean(modifiers & SHIFT) !== Boolean(modifiers & CAPS_LOCK);
  return createKey(isUpperCase ? [...character.toUpperCase()][0] : character);
}

/** Decodes win32-input-mode, whose parameters are the fields of a `KEY_EVENT_RECORD`. */
function parseWin32Key([virtualKey, , code, isDown, controlState]: readonly number[]):
  Key | undefined {
  if (!isDown) return undefined;
  const scanCode = WIN32_SPECIAL_KEYS.get(virtualKey);
  if (scanCode) return createSpecialKey(scanCode);
  // AltGr, which types characters, is reported as Ctrl with Alt.
  if (controlState & WIN32_ALT && !(controlState & WIN32_CTRL)) return undefined;
  const character = toCharacter(code);
  return character ? createKey(character) : undefined;
}

/** Rejects 0, surrogates, and the private use area, where kitty numbers keys such as Shift. */
function toCharacter(code: number): string | undefined {
  const isCharacter = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xf8ff);
  return isCharacter ? String.fromCodePoint(code) : undefined;
}

function findSpecialKey(name: string): Key | undefined {
  const scanCode = SPECIAL_KEYS.get(name);
  return scanCode === undefined ? undefined : createSpecialKey(scanCode);
}

function createSpecialKey(scanCode: number): Key {
  return { scanCode, character: '' };
}

function createKeyEntries(scanCode: number, names: string): [string, number][] {
  return names.split(' ').map((name) => [name, scanCode]);
}
