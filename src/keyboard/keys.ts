/** The two halves of a BIOS key word. */
export interface Key {
  readonly scanCode: number;
  /** Empty for a key that types nothing, such as an arrow. */
  readonly character: string;
  /** The number of the frame that was displayed when the key was pressed. */
  readonly frame?: number;
}

export enum ScanCode {
  None = 0x00,
  Escape = 0x01,
  Backspace = 0x0e,
  Enter = 0x1c,
  F1 = 0x3b,
  Home = 0x47,
  Up = 0x48,
  PageUp = 0x49,
  Left = 0x4b,
  Right = 0x4d,
  End = 0x4f,
  Down = 0x50,
  PageDown = 0x51,
  Insert = 0x52,
  Delete = 0x53,
}

export const CTRL_C = '\x03';

/** The word 0000h, which a BIOS queues for Ctrl-Break. Here it stands for any interruption. */
export const BREAK_KEY: Key = { scanCode: ScanCode.None, character: '' };

/** The rows of a US keyboard: the scan code of the first key, then the keys plain and shifted. */
const US_LAYOUT: readonly (readonly [number, string, string])[] = [
  [0x01, '\x1b1234567890-=', '\x1b!@#$%^&*()_+'],
  [0x0f, '\tqwertyuiop[]\r', '\tQWERTYUIOP{}\r'],
  [0x1e, "asdfghjkl;'`", 'ASDFGHJKL:"~'],
  [0x2b, '\\zxcvbnm,./', '|ZXCVBNM<>?'],
  [0x39, ' ', ' '],
];

function getScanCode(character: string): number {
  for (const [firstScanCode, plain, shifted] of US_LAYOUT) {
    const index = Math.max(plain.indexOf(character), shifted.indexOf(character));
    if (index >= 0) return firstScanCode + index;
  }
  const isControl = character < ' ';
  return isControl ? getScanCode(String.fromCharCode(character.charCodeAt(0) + 64)) : ScanCode.None;
}

/** Returns the key that types `character`, with `ScanCode.None` if a US keyboard lacks it. */
export function createKey(character: string): Key {
  if (character === '\x7f') return { scanCode: ScanCode.Backspace, character: '\b' };
  return { scanCode: getScanCode(character), character };
}

/** The `frame` of a key pressed while the display was stale or hidden. It may only exit. */
export const UNSEEN_FRAME = -1;

export function isUnseenKey({ frame }: Key): boolean {
  return frame === UNSEEN_FRAME;
}
