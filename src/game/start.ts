import { createUnspawnedSnake, respawnSnakes } from './arena';
import { Board, getCellAt } from './board';
import { refillFood } from './food';
import { StartPosition, Terrain } from './level';
import { MODES } from './modes';
import { createRandomState } from './random';
import { Setup, getTerrain } from './setup';
import { findFairPair } from './start-positions';
import { createSnake, Game } from './state';

export function createGame(setup: Setup): Game {
  const terrain = getTerrain(setup, setup.firstStage);
  const game: Game = {
    setup,
    mode: MODES[setup.mode],
    ...createRandomState(setup.seed),
    board: terrain.board,
    foodSpawnCells: terrain.foodSpawnCells,
    snakes: [],
    food: new Set(),
    bonus: undefined,
    occupied: new Uint8Array(),
    steps: 0,
    roundStartStep: 0,
    lastFoodStep: 0,
    stage: setup.firstStage,
    lives: MODES[setup.mode].lives,
    eatenFoodCount: 0,
    wins: [0, 0],
    drawnRoundCount: 0,
    kills: [],
    roundOutcome: undefined,
  };
  placeSnakes(game, terrain);
  placeFood(game, terrain);
  return game;
}

/** Starts the next level, life or round, depending on `mode` and `roundOutcome`. */
export function startNextRound(game: Game): void {
  const isSolo = game.mode.players === 'solo';
  // Keep the remaining gems after a lost life; respawning them would reward dying with points.
  const keepsFood = isSolo && game.roundOutcome === 'lost';
  if (isSolo && game.roundOutcome === 'won') game.stage++;
  const terrain = getTerrain(game.setup, game.stage);
  game.board = terrain.board;
  game.foodSpawnCells = terrain.foodSpawnCells;
  game.roundOutcome = undefined;
  game.roundStartStep = game.lastFoodStep = game.steps;
  game.kills = [];
  placeSnakes(game, terrain);
  if (!keepsFood) placeFood(game, terrain);
}

function placeSnakes(game: Game, terrain: Terrain): void {
  game.occupied = new Uint8Array(terrain.board.walls.length);
  if (game.mode.players === 'arena') {
    game.snakes = game.snakes.map(({ id }) => createUnspawnedSnake(game, id));
    return respawnSnakes(game);
  }
  const starts = game.mode.players === 'solo' ? [terrain.start] : getDuelStartPositions(game);
  const scores = game.snakes.map(({ score }) => score);
  game.snakes = starts.map((start, id) => createSnake(game, id, start));
  scores.forEach((score, index) => (game.snakes[index].score = score));
}

/** A level's own gems are for one snake: among several, they would favor the nearest. */
function placeFood(game: Game, { fixedGems }: Terrain): void {
  game.food = new Set(game.mode.players === 'solo' ? fixedGems : []);
  if (game.food.size === 0 || game.mode.food === 'apple') refillFood(game);
}

/** A level need not be symmetric, so on one the snakes change sides after each round. */
function getDuelStartPositions(game: Game): readonly StartPosition[] {
  const pair = game.setup.levels.length > 0 && findFairPair(game);
  if (!pair) return getSymmetricPositions(game.board);
  const roundIndex = game.wins[0] + game.wins[1] + game.drawnRoundCount;
  return roundIndex % 2 === 0 ? pair : pair.toReversed();
}

/** The positions have 180° rotational symmetry, on different rows so that the snakes can pass. */
function getSymmetricPositions(board: Board): StartPosition[] {
  const { width, height } = board;
  const y = Math.floor(height / 4);
  const columns = [2, 1, 0].map((x) => x + Math.floor(width / 10));
  return [
    { heading: 'right', body: columns.map((x) => getCellAt(board, x, y)) },
    { heading: 'left', body: columns.map((x) => getCellAt(board, width - 1 - x, height - 1 - y)) },
  ];
}
