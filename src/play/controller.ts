import { CommandLog } from '../game/command-log';
import { Direction } from '../game/direction';
import { Result } from '../game/result';
import { Command, Game, getCommandDirection, isMoving, Snake } from '../game/state';
import { TurnQueue } from './turn-queue';

/** A bot's name on screen and in a replay. Its command is never stored. */
export const BOT_NAME = 'Bot';

/** The loop driver that waits for an asynchronous controller. */
export interface DirectionRequester {
  /** Resumes the loop. It is never called from within `requestDirection`. */
  readonly onReady: () => void;
  /** While this returns true, the wait does not count towards the controller's timeout. */
  readonly isPaused: () => boolean;
}

/** What steers one snake: a keyboard, a pilot, a replay or a bot. */
export interface SnakeController {
  /** The snake's name on screen. */
  readonly name: string;
  /** Returns the direction for the next step. Calling it again for that step changes nothing. */
  readonly getDirection: (game: Game, snake: Snake) => Direction;
  /**
   * Only an asynchronous controller has this. Returns whether `getDirection` is ready for the next
   * step; if not, `requester.onReady` is called later. Throws if the controller has failed.
   */
  readonly requestDirection?: (game: Game, snake: Snake, requester: DirectionRequester) => boolean;
  /** Only a keyboard controller has a queue. */
  readonly turns?: TurnQueue;
  /** Identifies an arena player across connections. */
  readonly playerId?: string;
  /**
   * Called when an arena round ends or the player leaves it. After a rejoin, a result with the same
   * `roundKey` supersedes the earlier one.
   */
  readonly onResult?: (result: Result, roundKey: WeakKey) => void;
}

/** Indexed by snake id. An arena has gaps. */
export type Controllers = (SnakeController | undefined)[];

export function createKeyboardController(name: string): SnakeController {
  const turns = new TurnQueue();
  return { name, turns, getDirection: turns.getDirection };
}

/** `pilot` is called once for each step, however often the frame is redrawn. */
export function createPilotController(
  name: string,
  pilot: SnakeController['getDirection'],
): SnakeController {
  let decidedStep = -1;
  let direction: Direction = 'right';
  return {
    name,
    getDirection(game, snake) {
      if (decidedStep !== game.steps) direction = pilot(game, snake);
      decidedStep = game.steps;
      return direction;
    },
  };
}

export function createReplayController(name: string, commandLog: CommandLog): SnakeController {
  return {
    name,
    getDirection: ({ steps }, snake) =>
      getCommandDirection(snake, commandLog.getCommand(steps, snake.id)),
  };
}

/** Returns whether every controller is ready. All are asked, so that they compute concurrently. */
export function requestDirections(
  game: Game,
  controllers: Controllers,
  requester: DirectionRequester,
): boolean {
  let areAllReady = true;
  for (const snake of game.snakes) {
    if (controllers[snake.id]?.requestDirection?.(game, snake, requester) === false)
      areAllReady = false;
  }
  return areAllReady;
}

export function collectCommands(game: Game, controllers: Controllers): Command[] {
  const commands: Command[] = [];
  for (const snake of game.snakes) {
    const direction = isMoving(game, snake) && controllers[snake.id]?.getDirection(game, snake);
    commands[snake.id] = direction || snake.heading;
  }
  return commands;
}
