import { Direction } from '../game/direction';
import { BREAK_KEY, Key, ScanCode } from '../keyboard/keys';

/** The half of the keyboard that a key belongs to, in a local duel. */
export type Side = 'left' | 'right';

export interface SteerAction {
  readonly direction: Direction;
  readonly side: Side;
}

export type Action =
  'confirm' | 'restart' | 'leave' | 'quit' | 'pause' | 'break' | 'step' | 'faster' | 'slower';

const ARROWS = new Map<number, Direction>([
  [ScanCode.Up, 'up'],
  [ScanCode.Left, 'left'],
  [ScanCode.Down, 'down'],
  [ScanCode.Right, 'right'],
]);
const UP_LEFT_DOWN_RIGHT = [...ARROWS.values()];
const STEERING_KEY_SETS: readonly (readonly [string, Side])[] = [
  ['wasd', 'left'],
  ['khjl', 'right'],
  ['8426', 'right'],
];

const ACTIONS = new Map<string, Action>([
  ['\r', 'confirm'],
  ['\n', 'confirm'],
  ['r', 'restart'],
  ['\t', 'restart'],
  ['\x1b', 'leave'],
  ['q', 'quit'],
  ['p', 'pause'],
  [' ', 'pause'],
  ['.', 'step'],
  ['+', 'faster'],
  ['=', 'faster'],
  ['-', 'slower'],
]);

/** The bound letters on a US layout. Each of `LAYOUTS` has the same physical keys, in order. */
const LATIN = 'wasdkhjlqpr';
const LAYOUTS = [
  'цфывлродйзк', // Russian
  'цфівлродйзк', // Ukrainian
  'ςασδκηξλ;πρ', // Greek
  "'שדגליחך/פר", // Hebrew
  'صشسيناتمضحق', // Arabic
  'صشسیناتمضحق', // Persian
  'წასდკჰჯლქპრ', // Georgian
  'ไฟหกา้่สๆยพ', // Thai
];

/** Returns the action bound to `key`. The four `customKeys` override all other characters. */
export function getKeyAction(key: Key, customKeys = ''): SteerAction | Action | undefined {
  if (key === BREAK_KEY) return 'break';
  const arrow = ARROWS.get(key.scanCode);
  if (arrow) return { direction: arrow, side: 'right' };
  if (key.character === '') return undefined;
  const index = findKeyIndex(customKeys, key.character);
  if (index >= 0) return { direction: UP_LEFT_DOWN_RIGHT[index], side: 'left' };
  const letter = toLatinKey(key.character.toLowerCase());
  const [keySet, side] = STEERING_KEY_SETS.find(([keys]) => keys.includes(letter)) ?? [];
  if (!keySet || !side) return ACTIONS.get(letter);
  return { direction: UP_LEFT_DOWN_RIGHT[keySet.indexOf(letter)], side };
}

/** Returns whether `text` is four distinct printable characters, ignoring case. */
export function areSteeringKeys(text: string): boolean {
  const keys = [...text];
  const areDistinct = new Set(keys.map((key) => key.toLowerCase())).size === keys.length;
  return keys.length === 4 && areDistinct && !/[\s\p{C}]/u.test(text);
}

/** Ignores case. Lower case is compared first: some Greek and Turkish letters share a capital. */
function findKeyIndex(keys: string, typed: string): number {
  const index = [...keys].findIndex((key) => key.toLowerCase() === typed.toLowerCase());
  return index >= 0 ? index : [...keys].findIndex((key) => key.toUpperCase() === typed);
}

/** Maps `letter` to the US layout, except `;` and `/`, which would quit on other layouts. */
function toLatinKey(letter: string): string {
  if (letter === ';' || letter === '/') return letter;
  const layout = LAYOUTS.find((letters) => letters.includes(letter));
  return layout ? LATIN[layout.indexOf(letter)] : letter;
}
