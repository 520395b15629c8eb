import { Board, Cell } from './board';
import { Direction } from './direction';
import { StartPosition } from './level';
import { Mode } from './modes';
import { RandomState } from './random';
import { Setup } from './setup';

export interface Crash {
  readonly cause: 'wall' | 'itself' | 'rival' | 'head-on';
  readonly cell: Cell;
  readonly step: number;
  /** The other snake, if `cause` is `rival` or `head-on`. */
  readonly rivalId?: number;
  /** The points that the other snake got for the kill. */
  readonly rivalPoints?: number;
}

export interface Kill {
  readonly killerId: number;
  readonly victimId: number;
}

export interface Snake {
  /** 0-based. Stable across lives and rounds. */
  readonly id: number;
  /** Head first. Empty while an arena snake is off the board. */
  readonly body: Cell[];
  heading: Direction;
  score: number;
  /** Segments still to be added. The tail does not move while this is positive. */
  growth: number;
  /** The value of `game.steps` at which the snake starts moving. Delayed after an arena spawn. */
  readonly startStep: number;
  crash?: Crash;
}

/** An item whose value decreases with each step. It causes no growth. */
export interface Bonus {
  readonly cell: Cell;
  /** The step at which the bonus is removed. */
  readonly expiryStep: number;
}

/** The state that a player can see, and the only state that a `Pilot` may read. */
export interface VisibleState {
  board: Board;
  snakes: Snake[];
  food: Set<Cell>;
  bonus?: Bonus;
  /** Indexed by cell: the number of snake segments on it. */
  occupied: Uint8Array;
  steps: number;
  roundStartStep: number;
  /** The step at which food was last eaten, or `roundStartStep` if that is later. */
  lastFoodStep: number;
}

/** Plain data. `setup`, `mode` and `board` are immutable, so copies share them. */
export interface Game extends VisibleState, RandomState {
  readonly setup: Setup;
  readonly mode: Mode;
  foodSpawnCells: readonly Cell[];
  /** Index of the current level in `setup.levels`. */
  stage: number;
  lives: number;
  /** Total for all snakes and all rounds. */
  eatenFoodCount: number;
  /** Duel rounds won, indexed by snake id. */
  readonly wins: [number, number];
  drawnRoundCount: number;
  /** The kills of this arena round. Replaced rather than mutated, so copies share it. */
  kills: readonly Kill[];
  /** The outcome for snake 0, or `timeout` in an arena. Undefined while the round is in progress. */
  roundOutcome?: 'won' | 'lost' | 'drawn' | 'timeout';
}

/** `join` and `leave` apply only in an arena. */
export type Command = Direction | 'join' | 'leave';

/** The commands for one step, indexed by snake id. A snake without one keeps its heading. */
export type Commands = readonly (Command | undefined)[];

/** Returns `command` if it is a direction, otherwise `heading`. */
export function getCommandDirection({ heading }: Snake, command?: Command): Direction {
  return command === undefined || command === 'join' || command === 'leave' ? heading : command;
}

/** Returns a copy that can be advanced without mutating `game`. */
export function copyGame(game: Game): Game {
  return {
    ...game,
    snakes: game.snakes.map(copySnake),
    food: new Set(game.food),
    occupied: game.occupied.slice(),
    wins: [...game.wins],
  };
}

export function copySnake(snake: Snake): Snake {
  return { ...snake, body: snake.body.slice() };
}

export function createSnake(
  state: VisibleState,
  id: number,
  { body, heading }: StartPosition,
  startStep = 0,
): Snake {
  for (const cell of body) state.occupied[cell]++;
  return { id, body: [...body], heading, score: 0, growth: 0, startStep };
}

export function removeTail(state: VisibleState, { body }: Snake): void {
  state.occupied[body[body.length - 1]]--;
  body.pop();
}

export function findSnake({ snakes }: VisibleState, id: number): Snake | undefined {
  return snakes.find((snake) => snake.id === id);
}

export function isAlive(snake: Snake): boolean {
  return snake.body.length > 0 && !snake.crash;
}

/** Returns whether `snake` moves in the next step. */
export function isMoving(game: Game, snake: Snake): boolean {
  return isAlive(snake) && game.steps >= snake.startStep;
}
