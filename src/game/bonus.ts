import { findFreeCells } from './food';
import { nextRandomInt } from './random';
import { VisibleState, Game } from './state';

const POINTS_PER_REMAINING_STEP = 2;

/** Returns the current value of `bonus`, or 0 if there is none. */
export function getBonusPoints({ bonus, steps }: VisibleState): number {
  return bonus ? POINTS_PER_REMAINING_STEP * (bonus.expiryStep - steps) : 0;
}

/** Removes the bonus at `expiryStep`, or when there is no food and no other cell to spawn it on. */
export function expireBonus(game: Game): void {
  if (!game.bonus) return;
  const blocksFoodSpawn = game.food.size === 0 && findFreeCells(game).length === 0;
  if (getBonusPoints(game) === 0 || blocksFoodSpawn) game.bonus = undefined;
}

/**
 * Spawns a bonus after every `bonusEvery` food items. It lasts `width + height` steps, enough to
 * reach it from the opposite corner.
 */
export function spawnBonus(game: Game): void {
  const { board, steps, setup } = game;
  const { bonusEvery } = setup.rules;
  if (
    !bonusEvery ||
    game.bonus ||
    game.lastFoodStep < steps ||
    game.eatenFoodCount % bonusEvery > 0
  )
    return;
  const freeCells = findFreeCells(game);
  if (freeCells.length === 0) return;
  game.bonus = {
    cell: freeCells[nextRandomInt(game, freeCells.length)],
    expiryStep: steps + board.width + board.height,
  };
}
