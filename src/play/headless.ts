import { Work } from '../common/scheduler';
import { CommandLog } from '../game/command-log';
import { getOutcome, Outcome } from '../game/result';
import { isStuck } from '../game/rules';
import { startNextRound } from '../game/start';
import { Game } from '../game/state';
import { collectCommands, Controllers, requestDirections } from './controller';
import { LoopDriver, runGameLoop } from './loop';

const STEPS_PER_YIELD = 200;

/** Returns an outcome to end a game that its rules would continue. */
export type EndCondition = (game: Game) => Outcome | undefined;

export const endWhenStuck: EndCondition = (game) => (isStuck(game) ? 'stuck' : undefined);

/** Ends a replay after its last command. `recordedOutcome` tells `stuck` from `quit`. */
export function endWithLog(commandLog: CommandLog, recordedOutcome: Outcome): EndCondition {
  const outcome = recordedOutcome === 'stuck' ? 'stuck' : 'quit';
  return ({ steps }) => (steps < commandLog.steps ? undefined : outcome);
}

/** Plays a game with no screen and no clock, appending its commands to any `commandLog`. */
export function runHeadless(
  game: Game,
  controllers: Controllers,
  endCondition: EndCondition,
  commandLog?: CommandLog,
): Work<Outcome> {
  let pollCount = 0;
  const isIdle = (): boolean => ++pollCount % STEPS_PER_YIELD === 0;
  return runGameLoop(game, createDriver(game, controllers, endCondition, isIdle, commandLog));
}

/** Like `runHeadless`, for `controllers` of which at least one is asynchronous. */
export function runHeadlessAsync(
  game: Game,
  controllers: Controllers,
  endCondition: EndCondition,
  commandLog?: CommandLog,
): Promise<Outcome> {
  const { promise, resolve, reject } = Promise.withResolvers<Outcome>();
  const requester = { onReady: resumeLoop, isPaused: () => false };
  const isIdle = (): boolean => !requestDirections(game, controllers, requester);
  const loop = runGameLoop(game, createDriver(game, controllers, endCondition, isIdle, commandLog));

  function resumeLoop(): void {
    try {
      const { done, value } = loop.next();
      if (done) resolve(value);
    } catch (error) {
      reject(error);
    }
  }

  resumeLoop();
  return promise;
}

/** The loop yields, instead of taking the next step, whenever `isIdle` returns true. */
function createDriver(
  game: Game,
  controllers: Controllers,
  endCondition: EndCondition,
  isIdle: () => boolean,
  commandLog?: CommandLog,
): LoopDriver {
  return {
    getStaleViews: () => [],
    poll: () =>
      getOutcome(game) ??
      endCondition(game) ??
      (isIdle() ? 'idle' : collectCommands(game, controllers)),
    finishStep(commands) {
      if (game.roundOutcome && !getOutcome(game)) startNextRound(game);
      commandLog?.append(commands);
    },
  };
}
