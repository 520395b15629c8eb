import { awardKills, convertToFood, respawnSnakes } from './arena';
import { getBonusPoints, expireBonus, spawnBonus } from './bonus';
import { refillFood } from './food';
import { SPEED_RANGE } from './limits';
import { Crash, Game, isAlive, Snake } from './state';

export const POINTS_PER_GEM = 10;
const MAX_TRAVERSALS_WITHOUT_FOOD = 10;
const SPEED_GAIN_PER_STAGE = 0.05;

/** Runs after `moveSnakes`: resolves collisions, scoring and spawning, and sets `roundOutcome`. */
export function applyRules(game: Game): void {
  for (const snake of game.snakes) {
    const hasMoved = isAlive(snake) && game.steps > snake.startStep;
    if (!hasMoved) continue;
    const collision = findCollision(game, snake);
    if (collision) snake.crash = { ...collision, cell: snake.body[0], step: game.steps };
    else collectItem(game, snake);
  }
  expireBonus(game);
  if (game.mode.players === 'arena') updateArena(game);
  if (game.mode.food === 'apple') refillFood(game);
  spawnBonus(game);

  if (game.mode.players === 'solo') updateSoloOutcome(game);
  if (game.mode.players === 'duel') updateDuelOutcome(game);
}

/** Returns steps per second, including the increases for `stage` and `eatenFoodCount`. */
export function getCurrentSpeed({ setup, stage, eatenFoodCount }: Game): number {
  const gain = SPEED_GAIN_PER_STAGE * stage + setup.rules.haste * eatenFoodCount;
  return Math.min(SPEED_RANGE.max, setup.speed * (1 + gain));
}

/**
 * Detects an autopilot livelock: no food eaten in enough steps to traverse the board
 * `MAX_TRAVERSALS_WITHOUT_FOOD` times.
 */
export function isStuck({ steps, lastFoodStep, board }: Game): boolean {
  return steps - lastFoodStep > MAX_TRAVERSALS_WITHOUT_FOOD * board.walls.length;
}

/** Returns `Infinity` if `setup.rules.roundSteps` is not set. */
export function getRemainingRoundSteps({ setup, steps, roundStartStep }: Game): number {
  return roundStartStep + (setup.rules.roundSteps ?? Infinity) - steps;
}

function collectItem(game: Game, snake: Snake): void {
  const [head] = snake.body;
  if (game.food.delete(head)) {
    snake.score += POINTS_PER_GEM;
    game.eatenFoodCount++;
    game.lastFoodStep = game.steps;
  } else if (head === game.bonus?.cell) {
    snake.score += getBonusPoints(game);
    game.bonus = undefined;
  }
}

function findCollision(game: Game, snake: Snake): Pick<Crash, 'cause' | 'rivalId'> | undefined {
  const [head, neck] = snake.body;
  if (game.board.walls[head]) return { cause: 'wall' };
  if (game.occupied[head] === 1) return undefined;
  if (snake.body.includes(head, 1)) return { cause: 'itself' };
  const rivals = game.snakes.filter((rival) => rival !== snake && rival.body.includes(head));
  // The head of a snake that has not started yet is an obstacle like the rest of its body.
  const oncoming = rivals.find(
    ({ body, startStep }) =>
      game.steps > startStep && (body[0] === head || (body[0] === neck && body[1] === head)),
  );
  return { cause: oncoming ? 'head-on' : 'rival', rivalId: (oncoming ?? rivals.at(0))?.id };
}

function updateArena(game: Game): void {
  awardKills(game);
  convertToFood(
    game,
    game.snakes.filter(({ crash }) => crash),
  );
  if (getRemainingRoundSteps(game) > 0) respawnSnakes(game);
  else game.roundOutcome = 'timeout';
}

function updateSoloOutcome(game: Game): void {
  if (game.snakes[0].crash) {
    game.roundOutcome = 'lost';
    game.lives--;
  } else if (game.food.size === 0) {
    game.roundOutcome = 'won';
  }
}

/** A round ends on a crash or at the step limit. The longest surviving snake wins it. */
function updateDuelOutcome(game: Game): void {
  if (game.snakes.every(isAlive) && getRemainingRoundSteps(game) > 0) return;
  const [firstLength, secondLength] = game.snakes.map((snake) =>
    isAlive(snake) ? snake.body.length : 0,
  );
  if (firstLength === secondLength) {
    game.roundOutcome = 'drawn';
    game.drawnRoundCount++;
  } else {
    game.roundOutcome = firstLength > secondLength ? 'won' : 'lost';
    game.wins[firstLength > secondLength ? 0 : 1]++;
  }
}
