import { Clock } from '../common/clock';
import { CTRL_C, Key, createKey } from '../keyboard/keys';
import { parseKeySequence } from './key-sequences';
import { Timeout } from './timeout';
import { Utf8Decoder } from './utf8-decoder';

/** A cursor position report. `row` and `column` are 1-based. */
export interface CursorReport {
  readonly row: number;
  readonly column: number;
}

export type Input = Key | CursorReport | 'status' | 'focus lost';

/** The longest gap within a sequence. After it, a lone Esc byte is the Esc key. */
const SEQUENCE_TIMEOUT_MS = 200;
/** A bracketed paste with no `PASTE_END` ends after this long without input. */
const PASTE_TIMEOUT_MS = 1000;
const ARROW_KEY_LENGTH = 3;
const MAX_SEQUENCE_LENGTH = 4096;

const ESC = '\x1b';
/** The 7-bit equivalents of CSI and SS3, for a terminal left sending 8-bit controls. */
const C1_INTRODUCERS = new Map([
  ['\x9b', '\x1b['],
  ['\x8f', '\x1bO'],
]);
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const STATUS_RESPONSE = Buffer.from('\x1b[0n').readInt32BE();
const FOCUS_LOST = '\x1b[O';
/** The responses to a status query, `ESC [0n`, and to a cursor query, `ESC [12;40R`. */
const RESPONSE_PATTERN = /^\x1b\[(?:0n|(\d+);(\d+)R)/;

// ECMA-48 syntax. Finding the end of an unknown sequence keeps its bytes from being read as keys.
/** `[1;5` of Ctrl-Up, `ESC [1;5A`; or `[[` of the Linux console's F1, `ESC [[A`. */
const CSI = /\[\[?[0-?]*[ -/]*/.source;
/** `O` of an arrow in application mode, `ESC OA`. */
const SS3 = /O[\d;]*/.source;
/** `]11;rgb:0/0/0` of a report of the background color. */
const CONTROL_STRING = /[\]PX^_][^\x07\x1b]*/.source;
/** `[M` of an X10 or UTF-8 mouse report. Its button, column and row follow, a character each. */
const MOUSE = /\[M/.source;
/** One of those with its terminator: `ESC [3~`, or `ESC ]11;rgb:0/0/0 BEL`. */
const COMPLETE_PATTERN = new RegExp(
  `^${ESC}(?:${MOUSE}[^${ESC}]{3}|(?!${MOUSE})(?:${CSI}|${SS3})[@-Z^-~]|O\\[|${CONTROL_STRING}(?:\x07|${ESC}\\\\))`,
);
/** A prefix of a sequence: `ESC`, `ESC [1;`, or `ESC ESC [` of Alt-Up. */
const INCOMPLETE_PATTERN = new RegExp(
  `^${ESC}(?:${ESC}|${ESC}?(?:${CSI}|${SS3})|${MOUSE}[^${ESC}]*|${CONTROL_STRING}${ESC}?)?$`,
);
/** A truncated sequence, as in `ESC [1 ESC [A`; or Alt with a key, `ESC q`. */
const DISCARDED_PATTERN = new RegExp(
  `^${ESC}(?:${MOUSE}[^${ESC}]*|${CSI}|${SS3}|[^${ESC}]|(?=${ESC}[[O]))`,
);
/** The start of a response, or of a focus or mouse report. Alt never prefixes these. */
const REPORT_PATTERN = /^\x1b\[(?:0n|\d+;\d+R|[IOM<]|\d+;\d+;\d+M)/;

/** Decodes terminal input, split at any byte, into keys and reports. Discards all else. */
export class InputDecoder {
  private readonly utf8 = new Utf8Decoder();
  private pending = '';
  private isPasting = false;
  private readonly timeout: Timeout;

  constructor(
    clock: Clock,
    private readonly onInput: (input: Input) => void,
  ) {
    this.timeout = new Timeout(clock, () => this.flushPending());
  }

  /** Whether the input so far ends in an Esc byte that may be the Esc key or start a sequence. */
  get isEscapePending(): boolean {
    return !this.isPasting && (this.pending === ESC || this.pending === ESC + ESC);
  }

  write(bytes: Buffer): void {
    // Nearly every read on a server is one status response.
    if (!this.pending && !this.isPasting && isStatusResponse(bytes)) return this.onInput('status');
    this.timeout.cancel();
    const text = this.utf8.decode(bytes);
    // Alt sends Esc and its key in one read. In separate reads they are two keys.
    if (this.pending === ESC && !this.isPasting && /^[^[O\]]/.test(text)) this.flushPending();
    this.pending += text;

    for (let token; (token = this.takeToken());) {
      const input = this.parseToken(token);
      if (input) this.onInput(input);
    }
    if (this.pending.length > MAX_SEQUENCE_LENGTH) this.pending = this.pending.slice(0, 2);
    // A short read may be a key typed after an unterminated paste, so it gets the short timeout.
    const timeoutMs =
      this.isPasting && bytes.length > ARROW_KEY_LENGTH ? PASTE_TIMEOUT_MS : SEQUENCE_TIMEOUT_MS;
    if (this.pending || this.isPasting) this.timeout.start(timeoutMs);
  }

  /** Discards any incomplete sequence, and cancels its timeout. */
  reset(): void {
    this.timeout.cancel();
    this.pending = '';
    this.isPasting = false;
  }

  /** Emits pending Esc bytes as Esc keys, and discards any other incomplete sequence. */
  private flushPending(): void {
    const escapes = this.isEscapePending ? this.pending : '';
    this.reset();
    for (const escape of escapes) this.onInput(createKey(escape));
  }

  /** Removes and returns the first character or sequence of `pending`, or '' if incomplete. */
  private takeToken(): string {
    const introducer = C1_INTRODUCERS.get(this.pending[0]);
    if (introducer) this.pending = introducer + this.pending.slice(1);
    const { pending } = this;
    let [token = ''] = pending;
    if (token === ESC) {
      const complete = COMPLETE_PATTERN.exec(pending);
      if (!complete && INCOMPLETE_PATTERN.test(pending)) return '';
      const discarded = DISCARDED_PATTERN.exec(pending)?.[0];
      // An Esc byte before a key's sequence is the Alt modifier, not the Esc key.
      if (!complete && discarded === ESC && !REPORT_PATTERN.test(pending.slice(1))) {
        this.pending = pending.slice(1);
        return this.takeToken();
      }
      token = complete?.[0] ?? discarded ?? ESC;
    }
    this.pending = pending.slice(token.length);
    return token;
  }

  private parseToken(token: string): Input | undefined {
    const [response, row, column] = RESPONSE_PATTERN.exec(token) ?? [];
    if (response) return row ? { row: Number(row), column: Number(column) } : 'status';
    if (token === PASTE_START || token === PASTE_END) this.isPasting = token === PASTE_START;
    if (token === '\ufffd') return undefined;
    if (token === FOCUS_LOST) return this.isPasting ? undefined : 'focus lost';
    const isSequence = token !== ESC && token.startsWith(ESC);
    const key = isSequence ? parseKeySequence(token) : createKey(token);
    // Ctrl-C must work even in a paste that is never terminated.
    return !this.isPasting || key?.character === CTRL_C ? key : undefined;
  }
}

function isStatusResponse(bytes: Buffer): boolean {
  return bytes.length === 4 && bytes.readInt32BE() === STATUS_RESPONSE;
}
