import { Clock } from '../common/clock';

/** Timers count whole milliseconds, so one can fire this much early. */
const TIMER_RESOLUTION_MS = 1;
/** After a tick later than this, the schedule restarts instead of catching up. */
const MAX_CATCH_UP_MS = 25;

/** The deadline of the next tick. Each deadline follows from the last, so there is no drift. */
export class TickTimer {
  private deadlineMs = Infinity;
  private scheduledMs = Infinity;
  private cancel?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly onDeadline: () => void,
  ) {}

  start(delayMs: number): void {
    const { tickAlignmentMs } = this.clock;
    const deadlineMs = this.clock.now() + delayMs;
    this.deadlineMs = tickAlignmentMs
      ? Math.round(deadlineMs / tickAlignmentMs) * tickAlignmentMs
      : deadlineMs;
  }

  /** Moves the deadline to `delayMs` from now, if that is earlier. */
  shortenDeadline(delayMs: number): void {
    this.deadlineMs = Math.min(this.deadlineMs, this.clock.now() + delayMs);
  }

  stop(): void {
    this.deadlineMs = Infinity;
  }

  isDue(): boolean {
    return this.clock.now() >= this.deadlineMs - TIMER_RESOLUTION_MS;
  }

  advance(intervalMs: number): void {
    if (this.clock.now() - this.deadlineMs > MAX_CATCH_UP_MS) this.start(intervalMs);
    else this.deadlineMs += intervalMs;
  }

  /** Schedules `onDeadline` for the current deadline. While stopped, there is no timer. */
  schedule(): void {
    if (this.scheduledMs === this.deadlineMs) return;
    this.cancel?.();
    this.scheduledMs = this.deadlineMs;
    this.cancel =
      this.deadlineMs === Infinity ? undefined : this.clock.scheduleAt(this.deadlineMs, this.fire);
  }

  private readonly fire = (): void => {
    this.scheduledMs = Infinity;
    this.cancel = undefined;
    this.onDeadline();
  };
}
