import { BREAK_KEY, Key } from './keys';

export const BUFFER_CAPACITY = 15;

/** Thrown when the player quits or disconnects. Each scene saves its state as it unwinds. */
export class QuitError extends Error {}

/** INT 16h: a type-ahead buffer, filled by the terminal and read by one scene at a time. */
export class Keyboard {
  /** An Esc byte has arrived that may be the Esc key or the start of a sequence. */
  isEscapePending = false;
  private readonly buffer: Key[] = [];
  private handler?: () => void;
  private isClosed = false;

  /** The number of keys that can be pushed before the buffer is full. */
  get freeSlotCount(): number {
    return BUFFER_CAPACITY - this.buffer.length;
  }

  /** AH=01h. Returns the next key without removing it. */
  keyAvailable(): Key | undefined {
    if (this.isClosed) throw new QuitError();
    return this.buffer[0];
  }

  /** AH=00h. Removes and returns the next key, waiting for one if the buffer is empty. */
  async readKey(): Promise<Key> {
    while (!this.keyAvailable()) await new Promise<void>((resolve) => this.setKeyHandler(resolve));
    return this.readAvailableKey();
  }

  /** AH=00h, for a caller that has seen a key with `keyAvailable`. */
  readAvailableKey(): Key {
    return this.buffer.splice(0, 1)[0];
  }

  /** Hooks INT 09h. `handler` replaces any previous one, and runs on each `notifyHandler`. */
  setKeyHandler(handler: () => void): void {
    this.handler = handler;
  }

  notifyHandler(): void {
    this.handler?.();
  }

  /** INT 09h. A full buffer drops the newest key. */
  pushKey(key: Key): void {
    if (this.freeSlotCount > 0) this.buffer.push(key);
    this.notifyHandler();
  }

  /** Queues `BREAK_KEY`, which is never dropped. */
  interrupt(): void {
    this.buffer.splice(BUFFER_CAPACITY - 1);
    this.pushKey(BREAK_KEY);
  }

  /** Makes `keyAvailable` and `readKey` throw `QuitError` from now on. */
  closeInput(): void {
    this.isClosed = true;
    this.notifyHandler();
  }
}
