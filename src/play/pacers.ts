import { isFatalMove } from '../game/move';
import { Game } from '../game/state';
import { Controllers } from './controller';
import { Participant } from './participant';
import { TickTimer } from './tick-timer';

/** How long a solo player's fatal step is postponed, so that a turn in transit still counts. */
const COLLISION_GRACE_MS = 80;

/** The part of a match that a pacer reads. */
export interface PacedMatch {
  readonly game: Game;
  readonly controllers: Controllers;
  readonly participants: readonly Participant[];
}

/** Turns clock ticks into steps, and compensates for latency. */
export interface Pacer {
  /** Queues one step. */
  handleTick(match: PacedMatch, intervalMs: number): void;
  isStepDue(match: PacedMatch): boolean;
  /** Dequeues the due step. Returns false if it is postponed to the next tick. */
  takeStep(match: PacedMatch, timer: TickTimer): boolean;
  clearSteps(): void;
  /** Returns how many steps ahead of the game `participant` is shown. */
  getPredictedStepCount(match: PacedMatch, participant: Participant): number;
  /** Returns the participant whose terminal the game waits for, if any. */
  getLeader(match: PacedMatch): Participant | undefined;
}

/** For a game with one terminal at the controls: a step waits until its frame has been seen. */
export class LockstepPacer implements Pacer {
  /** One entry for each pending step: the frame that the terminal must acknowledge first. */
  private readonly pendingStepFrames: number[] = [];
  private isInGrace = false;

  constructor(private readonly hasCollisionGrace: boolean) {}

  getLeader({ participants }: PacedMatch): Participant | undefined {
    return participants[0];
  }

  handleTick(match: PacedMatch): void {
    const [leader] = match.participants;
    const { latency } = leader;
    // At low latency, a step waits for its own frame only if it could cost a life.
    const isUrgent = this.pendingStepFrames.length > 0 || isNextStepFatal(match);
    const shouldWait =
      latency.requestAcknowledgement(isUrgent) && (isUrgent || latency.isHighLatency);
    this.pendingStepFrames.push(latency.sentFrame + Number(shouldWait));
    leader.invalidate();
  }

  /** A key that was pressed on an earlier frame is handled before the step. */
  isStepDue({ participants: [leader] }: PacedMatch): boolean {
    if (this.pendingStepFrames.length === 0 || !leader) return false;
    return (
      this.pendingStepFrames[0] <= (leader.peekKey()?.frame ?? leader.latency.acknowledgedFrame)
    );
  }

  takeStep(match: PacedMatch, timer: TickTimer): boolean {
    this.pendingStepFrames.shift();
    this.isInGrace = this.hasCollisionGrace && !this.isInGrace && isNextStepFatal(match);
    if (this.isInGrace && this.pendingStepFrames.length === 0)
      timer.shortenDeadline(COLLISION_GRACE_MS);
    return !this.isInGrace;
  }

  clearSteps(): void {
    this.pendingStepFrames.length = 0;
  }

  getPredictedStepCount(match: PacedMatch, participant: Participant): number {
    return participant === this.getLeader(match) ? this.pendingStepFrames.length : 0;
  }
}

/** For shared matches, replays and the autopilot: every tick is a step, and nobody is waited for. */
export class RealTimePacer implements Pacer {
  /** Exceeds 1 only if single steps are requested while a controller is not ready. */
  private pendingStepCount = 0;

  getLeader(): undefined {
    return undefined;
  }

  handleTick({ participants }: PacedMatch, intervalMs: number): void {
    for (const { controllers, latency, prediction } of participants) {
      if (controllers.length === 0) continue;
      latency.requestAcknowledgement(false);
      prediction.adjust(intervalMs);
    }
    this.pendingStepCount++;
  }

  isStepDue(): boolean {
    return this.pendingStepCount > 0;
  }

  takeStep(): boolean {
    this.pendingStepCount--;
    return true;
  }

  clearSteps(): void {
    this.pendingStepCount = 0;
  }

  /** Each round starts with no prediction, which then grows by a step at a time. */
  getPredictedStepCount({ game }: PacedMatch, { prediction }: Participant): number {
    return Math.min(prediction.stepCount, game.steps - game.roundStartStep);
  }
}

function isNextStepFatal({ game, controllers }: PacedMatch): boolean {
  for (const snake of game.snakes) {
    const turns = controllers[snake.id]?.turns;
    if (turns && isFatalMove(game, snake, turns.getDirection(game, snake))) return true;
  }
  return false;
}
