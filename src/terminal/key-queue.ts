import { Clock } from '../common/clock';
import { Keyboard } from '../keyboard/keyboard';
import { Key, ScanCode, UNSEEN_FRAME } from '../keyboard/keys';
import { LatencyTracker } from '../keyboard/latency-tracker';
import { Timeout } from './timeout';

const MAX_QUEUED_KEY_COUNT = 1024;

/** Returns whether `key` is Esc or Q, which are never rate-limited or held. */
export function isExitKey({ scanCode, character }: Key): boolean {
  return scanCode === ScanCode.Escape || character.toLowerCase() === 'q';
}

/** Sets the `frame` of each decoded key, and pushes the key to `keyboard` when it has space. */
export class KeyQueue {
  /** Whether keys that a stall delayed are marked `UNSEEN_FRAME`. In play, the match drops them. */
  marksDelayedKeys = false;
  /** Keys pressed on an earlier frame are marked `UNSEEN_FRAME`. */
  firstSeenFrame = 0;
  /** Keys that arrived while a response was overdue. Their frame is not yet known. */
  private readonly heldKeys: Key[] = [];
  /** Keys that wait for space in the keyboard's buffer. */
  private readonly readyKeys: Key[] = [];
  private readonly holdTimeout: Timeout;
  private readonly refillTimeout: Timeout;

  constructor(
    private readonly keyboard: Keyboard,
    private readonly latency: LatencyTracker,
    clock: Clock,
  ) {
    this.refillTimeout = new Timeout(clock, () => this.fillKeyboard());
    this.holdTimeout = new Timeout(clock, () => {
      latency.reset();
      this.releaseHeldKeys();
    });
  }

  /** Queues `key`. If `key.frame` is already set, it is kept. */
  pushKey(key: Key): void {
    if (this.readyKeys.length + this.heldKeys.length >= MAX_QUEUED_KEY_COUNT) return;
    this.heldKeys.push(key);
    if (!this.latency.isStalled || isExitKey(key)) return this.releaseHeldKeys();
    // Either the link has recovered and the responses follow, or the terminal no longer responds.
    this.holdTimeout.start(this.latency.responseTimeoutMs);
  }

  /** Call this before `latency` handles a response, since the held keys preceded it. */
  releaseHeldKeys(): void {
    if (this.heldKeys.length === 0) return;
    this.holdTimeout.cancel();
    const { acknowledgedFrame, isStalled } = this.latency;
    const isUnseen =
      (this.marksDelayedKeys && isStalled) || acknowledgedFrame < this.firstSeenFrame;
    const frame = isUnseen ? UNSEEN_FRAME : acknowledgedFrame;
    for (const key of this.heldKeys.splice(0)) this.readyKeys.push({ frame, ...key });
    if (!this.refillTimeout.isPending) this.fillKeyboard();
  }

  cancelTimers(): void {
    this.holdTimeout.cancel();
    this.refillTimeout.cancel();
  }

  /** Pushes a burst one buffer at a time, so that the reader can keep up and no key is dropped. */
  private fillKeyboard(): void {
    for (const key of this.readyKeys.splice(0, this.keyboard.freeSlotCount))
      this.keyboard.pushKey(key);
    if (this.readyKeys.length > 0) this.refillTimeout.start(0);
  }
}
