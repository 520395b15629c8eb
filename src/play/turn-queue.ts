import { Direction, OPPOSITE_DIRECTION } from '../game/direction';
import { isReversal } from '../game/move';
import { Game, Snake } from '../game/state';

const MAX_QUEUED_TURNS = 3;

interface QueuedTurn {
  readonly direction: Direction;
  readonly step: number;
}

/** A person's turns, each queued for the step at which it is taken. */
export class TurnQueue {
  private turns: QueuedTurn[] = [];

  /** `shownStep` is the step on the player's screen. A turn too late for it is taken at once. */
  push({ board, steps }: Game, snake: Snake, direction: Direction, shownStep: number): void {
    const dueStep = Math.max(steps, shownStep);
    // A snake that has not started yet keeps only the latest turn, so that its player can aim.
    this.turns = this.turns.filter(({ step }) => step >= steps && dueStep >= snake.startStep);
    // Compare with the last queued turn, so that Up, Left within one step is a U-turn.
    const last = this.turns.at(-1);
    const isIgnored = last
      ? direction === last.direction || direction === OPPOSITE_DIRECTION[last.direction]
      : direction === snake.heading || isReversal(board, snake, direction);
    if (isIgnored || this.turns.length === MAX_QUEUED_TURNS) return;
    const step = Math.max(dueStep, snake.startStep, last ? last.step + 1 : 0);
    this.turns.push({ direction, step });
  }

  clear(): void {
    this.turns = [];
  }

  readonly getDirection = ({ steps }: Game, { heading, startStep }: Snake): Direction => {
    const nextStep = Math.max(steps, startStep);
    for (const turn of this.turns) if (turn.step === nextStep) return turn.direction;
    return heading;
  };
}
