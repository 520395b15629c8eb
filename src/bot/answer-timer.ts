import { Clock, scheduleAfter } from '../common/clock';

const CHECK_INTERVAL_MS = 50;
/** A longer gap between two checks means that this process was stopped or blocked. */
const MAX_COUNTED_GAP_MS = 2 * CHECK_INTERVAL_MS;

/**
 * Times a bot's answers, excluding time in which the game is paused or this process is stopped.
 * Consecutive answers share one scheduled check, so a fast bot costs no timer for each step.
 */
export class AnswerTimer {
  private remainingMs = Infinity;
  private lastCheckMs = 0;
  private isCheckScheduled = false;

  constructor(
    private readonly clock: Clock,
    private readonly isPaused: () => boolean,
    private readonly onTimeout: () => void,
  ) {}

  start(timeoutMs: number): void {
    this.remainingMs = timeoutMs;
    this.lastCheckMs = this.clock.now();
    if (!this.isCheckScheduled) this.scheduleCheck();
  }

  stop(): void {
    this.remainingMs = Infinity;
  }

  private scheduleCheck(): void {
    this.isCheckScheduled = true;
    scheduleAfter(this.clock, Math.min(CHECK_INTERVAL_MS, this.remainingMs), this.checkTimeout);
  }

  private readonly checkTimeout = (): void => {
    this.isCheckScheduled = false;
    if (this.remainingMs === Infinity) return;
    const nowMs = this.clock.now();
    if (!this.isPaused())
      this.remainingMs -= Math.min(nowMs - this.lastCheckMs, MAX_COUNTED_GAP_MS);
    this.lastCheckMs = nowMs;
    if (this.remainingMs > 0) this.scheduleCheck();
    else this.onTimeout();
  };
}
