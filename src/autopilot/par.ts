import { MODES } from '../game/modes';
import { moveSnakes } from '../game/move';
import { isStuck, applyRules } from '../game/rules';
import { Setup } from '../game/setup';
import { createGame } from '../game/start';
import { createRoundPilot } from './pilot';
import { MAX_TOUR_GEMS } from './tour';

/** Returns whether the setup is a solo gem game with one life and at most `MAX_TOUR_GEMS` gems. */
export function hasPar({ mode, gems }: Setup): boolean {
  const { players, food, lives } = MODES[mode];
  return players === 'solo' && food === 'gem' && lives === 1 && gems <= MAX_TOUR_GEMS;
}

/**
 * Returns the autopilot's step count for `setup`, or `undefined` if `hasPar` is false or it does
 * not win. Yields after every step, so that the caller can avoid blocking the event loop.
 */
export function* computePar(setup: Setup): Generator<void, number | undefined> {
  if (!hasPar(setup)) return undefined;
  const game = createGame(setup);
  const [snake] = game.snakes;
  const pilot = yield* createRoundPilot(setup, game, snake);
  while (!game.roundOutcome && !isStuck(game)) {
    moveSnakes(game, [pilot(game, snake)]);
    applyRules(game);
    yield;
  }
  return game.roundOutcome === 'won' ? game.steps : undefined;
}
