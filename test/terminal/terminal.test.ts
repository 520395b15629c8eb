import { PassThrough, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { systemClock } from '../../src/cli/system-clock';
import { QuitError } from '../../src/keyboard/keyboard';
import { BREAK_KEY, isUnseenKey } from '../../src/keyboard/keys';
import { drawText } from '../../src/screen/text';
import { Terminal } from '../../src/terminal/terminal';
import { Emulator, getInitialTerminalState } from '../support/emulator';
import { waitUntil } from '../support/wait';

function createTerminal(size = { columns: 80, rows: 25 }) {
  const input = new PassThrough();
  const emulator = new Emulator();
  const link = { writes: 0, stopped: false, release: () => {} };
  const output = new Writable({
    write(chunk, _, done) {
      link.writes++;
      link.release = () => (emulator.write(String(chunk)), done());
      if (!link.stopped) link.release();
    },
  });
  const terminal = new Terminal(
    { input, output, clock: systemClock },
    { colorCount: 256, unicode: true },
    size,
  );
  terminal.enterGameMode();
  const presentText = (text) => {
    drawText(terminal.screen, 3, 3, text, 7);
    terminal.present('step');
  };
  return {
    input,
    output,
    emulator,
    link,
    terminal,
    keyboard: terminal.keyboard,
    presentText,
  };
}

test('a frame is one write, and an unchanged frame is none', () => {
  const { link, presentText } = createTerminal();
  for (const text of ['one', 'two', 'two']) presentText(text);
  expect(link.writes).toBe(1 + 2);
});

test.each(['', '\x1b', '\x1b[', '\x1bO', '\x1b]', '\x1b[200~', '\xe2'])(
  'Ctrl-C after %j quits and restores the terminal',
  async (prefix) => {
    const { input, emulator, keyboard, presentText } = createTerminal();
    presentText('hello');
    input.write(Buffer.from(prefix, 'latin1'));
    input.write('\x03');
    await expect(keyboard.readKey()).rejects.toThrow(QuitError);
    presentText('too late');
    expect(await emulator.getState()).toEqual(await getInitialTerminalState());
    expect(emulator.text.trim()).toBe('');
  },
);

test("one player's held key does not displace the other's", async () => {
  const { input, keyboard } = createTerminal();
  input.write(`${'\x1b[A'.repeat(100)}w`);
  for (let count = 0; count < 100; count++) await keyboard.readKey();
  expect((await keyboard.readKey()).character).toBe('w');
});

test('stalled output interrupts the game, buffers one frame, and then sends the latest', async () => {
  const { output, emulator, link, keyboard, presentText } = createTerminal();
  presentText('first');
  link.stopped = true;
  for (let frame = 0; frame <= 1000; frame++) presentText(`frame ${frame}`);
  expect(await keyboard.readKey()).toBe(BREAK_KEY);
  expect(output.writableLength).toBeLessThan(50);
  link.stopped = false;
  link.release();
  await emulator.waitForText('frame 1000');
});

test('a window that is too small interrupts from the start, and its keys are marked as unseen', async () => {
  const { input, emulator, keyboard, presentText } = createTerminal({ columns: 40, rows: 10 });
  presentText('hello');
  await emulator.waitForText(/80x23[^]*40x10/);
  expect(await keyboard.readKey()).toBe(BREAK_KEY);
  input.write('p');
  expect(isUnseenKey(await keyboard.readKey())).toBe(true);
});

test('many resizes cost one repaint', async () => {
  const { link, terminal, presentText } = createTerminal();
  presentText('hello');
  for (let columns = 100; columns < 200; columns++) terminal.resize({ columns, rows: 30 });
  await waitUntil(() => link.writes > 2);
  await setImmediate();
  expect(link.writes).toBe(3);
});

test.each([
  ['an unknown sequence', ({ input }) => input.write('[99X')],
  ['a suspension', ({ terminal }) => terminal.drainPendingResponses()],
])('%s clears isEscapePending and notifies the key handler', async (_, resolveEscape) => {
  const fixture = createTerminal();
  const { input, keyboard } = fixture;
  await setImmediate();
  input.write('\x1b');
  expect(keyboard.isEscapePending).toBe(true);
  const handler = jest.fn();
  keyboard.setKeyHandler(handler);
  await resolveEscape(fixture);
  expect(keyboard.isEscapePending).toBe(false);
  expect(handler).toHaveBeenCalled();
});

describe.each([
  ['kitty', '\x1b[99;5u'],
  ['modifyOtherKeys', '\x1b[27;5;99~'],
  ['win32-input-mode', '\x1b[67;46;3;1;8;1_'],
])('Ctrl-C in the %s encoding', (_, sequence) => {
  test.each(['', '\x1b', '\x1b[', '\x1b]', '\x1b[M', '\x1b[200~'])(
    'quits after %j',
    async (prefix) => {
      const { input, terminal } = createTerminal();
      input.write(prefix + sequence);
      await setImmediate();
      expect(terminal.isClosed).toBe(true);
    },
  );
});

describe('the cursor', () => {
  async function getCursorPosition({ emulator }) {
    await emulator.flush();
    const { cursorY, cursorX } = emulator.terminal.buffer.active;
    return { row: cursorY, column: cursorX };
  }

  function presentPage({ terminal }, row, column) {
    terminal.screen.setCursor(row, column);
    terminal.present('page');
  }

  test("rests at the screen's cursor after a page, even if nothing else changed", async () => {
    const fixture = createTerminal();
    for (const row of [10, 11, 4]) {
      presentPage(fixture, row, 30);
      expect(await getCursorPosition(fixture)).toEqual({ row, column: 30 });
    }
    fixture.presentText('next frame');
    await fixture.emulator.flush();
    expect(fixture.emulator.rows[3]).toMatch(/^ {3}next frame/);
  });

  test('returns there after a repaint, at the offset of the centered screen', async () => {
    const fixture = createTerminal();
    presentPage(fixture, 10, 30);
    fixture.emulator.terminal.resize(100, 35);
    fixture.terminal.resize({ columns: 100, rows: 35 });
    await waitUntil(() => fixture.link.writes > 2);
    expect(await getCursorPosition(fixture)).toEqual({ row: 15, column: 40 });
  });

  test('costs no output on an unchanged page, off the screen, or in a game', () => {
    const fixture = createTerminal();
    presentPage(fixture, 10, 30);
    const { bytes } = fixture.emulator;
    for (const [row, column] of [
      [10, 30],
      [25, 0],
      [0, 80],
      [-1, 0],
    ])
      presentPage(fixture, row, column);
    fixture.terminal.screen.setCursor(5, 5);
    for (const kind of ['step', 'waiting']) fixture.terminal.present(kind);
    expect(fixture.emulator.bytes).toBe(bytes);
  });
});
