import { Terminal } from '@xterm/headless';
import { waitUntil } from './wait';

/** A headless xterm.js terminal whose screen can be read as text. */
export class Emulator {
  bytes = '';
  pendingResponseCount = 0;

  constructor(columns = 80, rows = 25) {
    this.terminal = new Terminal({ cols: columns, rows, allowProposedApi: true });
  }

  /** Passes each response to a query to `send`, after `delayMs`. */
  onResponse(send, delayMs = 0) {
    this.terminal.onData((response) => {
      if (delayMs === 0) return send(response);
      this.pendingResponseCount++;
      setTimeout(() => (this.pendingResponseCount--, send(response)), delayMs).unref();
    });
  }

  write(text) {
    this.bytes += text;
    this.terminal.write(text);
  }

  flush() {
    return new Promise((resolve) => this.terminal.write('', resolve));
  }

  get rows() {
    const { active } = this.terminal.buffer;
    return Array.from({ length: this.terminal.rows }, (_, y) =>
      active.getLine(active.baseY + y).translateToString(),
    );
  }

  get text() {
    return this.rows.join('\n');
  }

  getCell(row, column) {
    return this.terminal.buffer.active.getLine(row).getCell(column);
  }

  /** Returns every position in rows 1 to 22 that holds one of `glyphs`. */
  findGlyphs(glyphs) {
    return this.rows
      .flatMap((line, row) => [...line].map((glyph, column) => ({ glyph, row, column })))
      .filter(({ glyph, row }) => glyphs.includes(glyph) && row >= 1 && row <= 22);
  }

  waitForText(expected) {
    const findMatch = () =>
      typeof expected === 'string' ? this.text.includes(expected) : expected.exec(this.text);
    return waitUntil(findMatch, () => `${expected} on this screen:\n${this.text}`);
  }

  /** Returns the terminal state that a program must restore on exit. */
  async getState() {
    await this.flush();
    const { buffer, modes, _core } = this.terminal;
    const { fg, bg } = _core._inputHandler._curAttrData;
    return {
      screen: buffer.active.type,
      isCursorHidden: _core.coreService.isCursorHidden,
      fg,
      bg,
      modes,
    };
  }
}

export const getInitialTerminalState = () => new Emulator().getState();

export const KEYS = { up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', left: '\x1b[D', esc: '\x1b' };
