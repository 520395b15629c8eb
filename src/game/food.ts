import { Cell } from './board';
import { nextRandomInt } from './random';
import { Game } from './state';

/** Returns the `foodSpawnCells` that hold no snake, food or bonus. */
export function findFreeCells({ foodSpawnCells, occupied, food, bonus }: Game): Cell[] {
  return foodSpawnCells.filter(
    (cell) => !occupied[cell] && !food.has(cell) && cell !== bonus?.cell,
  );
}

/** Adds food on uniformly random free cells, up to `setup.gems` items or until none is free. */
export function refillFood(game: Game): void {
  const { food, setup } = game;
  if (food.size >= setup.gems) return;
  const freeCells = findFreeCells(game);
  for (let freeCount = freeCells.length; freeCount > 0 && food.size < setup.gems; freeCount--) {
    const index = nextRandomInt(game, freeCount);
    food.add(freeCells[index]);
    freeCells[index] = freeCells[freeCount - 1];
  }
}

/**
 * Turns every `rules.dropEvery`-th segment of a dead snake's `body` into food, while the board holds
 * fewer than `setup.gems + rules.maxExtraFood` items.
 */
export function dropFood(game: Game, body: readonly Cell[]): void {
  const { food, occupied, foodSpawnCells, setup } = game;
  const { dropEvery, maxExtraFood = Infinity } = setup.rules;
  if (!dropEvery) return;
  const maxFoodCount = setup.gems + maxExtraFood;
  for (let index = 1; index < body.length && food.size < maxFoodCount; index += dropEvery) {
    const cell = body[index];
    if (!occupied[cell] && foodSpawnCells.includes(cell)) food.add(cell);
  }
}
