import { Clock, scheduleAfter } from '../common/clock';

/** A reusable one-shot timer that calls `callback` on `clock`. */
export class Timeout {
  private cancelTimer?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly callback: () => void,
  ) {}

  get isPending(): boolean {
    return this.cancelTimer !== undefined;
  }

  /** Schedules the callback after `delayMs`, unless it is already pending. */
  start(delayMs: number): void {
    this.cancelTimer ??= scheduleAfter(this.clock, delayMs, () => {
      this.cancelTimer = undefined;
      this.callback();
    });
  }

  cancel(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
  }
}
