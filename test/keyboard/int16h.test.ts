import { Keyboard, QuitError, BUFFER_CAPACITY } from '../../src/keyboard/keyboard';
import { BREAK_KEY, createKey } from '../../src/keyboard/keys';
import { InputDecoder } from '../../src/terminal/input-decoder';
import recorded from '../fixtures/int16h.json';
import { jestClock } from '../support/jest-clock';

jest.useFakeTimers();

const getKeyWord = ({ scanCode, character }) => (scanCode << 8) | (character.charCodeAt(0) || 0);
const peekKey = (keyboard) =>
  keyboard.keyAvailable() ? { zf: 0, ax: getKeyWord(keyboard.keyAvailable()) } : { zf: 1 };

function typeBytes(keyboard, ...reads) {
  const decoder = new InputDecoder(jestClock, (key) => keyboard.pushKey(key));
  for (const bytes of reads) {
    decoder.write(Buffer.from(bytes, 'latin1'));
    jest.advanceTimersByTime(150);
  }
  jest.runAllTimers();
}

test.each(recorded.by_bytes)('$name from $bytes, joined or split', async ({ bytes, ax }) => {
  for (const reads of [[bytes], [...bytes]]) {
    const keyboard = new Keyboard();
    typeBytes(keyboard, ...reads);
    expect(getKeyWord(await keyboard.readKey())).toBe(ax);
    expect(peekKey(keyboard)).toEqual({ zf: 1 });
  }
});

test('keyAvailable does not remove the key', async () => {
  for (const { before, peeks, ax, after, bytes } of recorded.keys) {
    const [sequence] = Object.values(bytes);
    if (!recorded.by_bytes.some((key) => key.bytes === sequence && key.ax === ax)) continue;
    const keyboard = new Keyboard();
    expect(peekKey(keyboard)).toEqual(before);
    typeBytes(keyboard, sequence);
    expect([peekKey(keyboard), peekKey(keyboard)]).toEqual(peeks);
    expect(getKeyWord(await keyboard.readKey())).toBe(ax);
    expect(peekKey(keyboard)).toEqual(after);
  }
  expect(BUFFER_CAPACITY).toBe(recorded.capacity);
});

test.each(recorded.buffer)('the buffer: $name', async ({ steps }) => {
  const keyboard = new Keyboard();
  for (const step of steps) {
    typeBytes(
      keyboard,
      ...step.type.map((name) => recorded.by_bytes.find((key) => key.name === name).bytes),
    );
    for (const word of step.read) expect(getKeyWord(await keyboard.readKey())).toBe(word);
    expect(peekKey(keyboard)).toEqual(step.then);
  }
});

test('interrupt queues BREAK_KEY even in a full buffer', async () => {
  const keyboard = new Keyboard();
  typeBytes(keyboard, 'x'.repeat(20));
  keyboard.interrupt();
  for (let read = 1; read < BUFFER_CAPACITY; read++) await keyboard.readKey();
  expect(keyboard.keyAvailable()).toBe(BREAK_KEY);
});

test('readKey waits for a key, and throws after closeInput', async () => {
  const keyboard = new Keyboard();
  const first = keyboard.readKey();
  keyboard.pushKey(createKey('a'));
  expect(await first).toEqual({ scanCode: 0x1e, character: 'a' });
  const second = keyboard.readKey();
  keyboard.closeInput();
  await expect(second).rejects.toThrow(QuitError);
});
