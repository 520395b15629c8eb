import { createPilot } from '../../src/autopilot/pilot';
import { getOpenNeighbors } from '../../src/game/board';
import { getOutcome } from '../../src/game/result';
import { isStuck } from '../../src/game/rules';
import { startNextRound } from '../../src/game/start';
import { stepGame, startGame } from './boards';

/** Runs the autopilot until the round ends, the game is stuck or `shouldStop` returns true. */
export function runAutopilot(game, shouldStop = () => false) {
  const pilot = createPilot(game);
  while (!game.roundOutcome && !isStuck(game) && !shouldStop())
    stepGame(game, pilot(game, game.snakes[0]));
  return game;
}

export const countFloorCells = ({ board }) => board.width * board.height - board.innerWalls.length;

/** Returns the length of the shortest path through every gem, ignoring the body (Held-Karp). */
export function computeShortestTour({ board, food, snakes }) {
  const gems = [...food];
  const getGemDistances = (start) => {
    const distances = new Map([[start, 0]]);
    for (const [cell, distance] of distances) {
      for (const neighbor of getOpenNeighbors(board, cell))
        if (!distances.has(neighbor)) distances.set(neighbor, distance + 1);
    }
    return gems.map((gem) => distances.get(gem));
  };
  const gemDistances = gems.map(getGemDistances);
  const gemCount = gems.length;
  // Indexed by the bitmask of eaten gems, then by the last gem eaten.
  const tourLengths = new Uint16Array(gemCount << gemCount).fill(0xffff);
  getGemDistances(snakes[0].body[0]).forEach(
    (distance, gem) => (tourLengths[(gemCount << gem) + gem] = distance),
  );
  for (let eatenMask = 1; eatenMask < 1 << gemCount; eatenMask++) {
    for (let last = 0; last < gemCount; last++) {
      if (!(eatenMask & (1 << last))) continue;
      for (let next = 0; next < gemCount; next++) {
        if (eatenMask & (1 << next)) continue;
        const index = (eatenMask | (1 << next)) * gemCount + next;
        tourLengths[index] = Math.min(
          tourLengths[index],
          tourLengths[eatenMask * gemCount + last] + gemDistances[last][next],
        );
      }
    }
  }
  return Math.min(...tourLengths.slice(-gemCount));
}

/** Returns the level without its gems, so that it accepts any gem count. */
export const removeGems = ({ name, rows }) => ({
  name,
  rows: rows.map((row) => row.replaceAll('*', '.')),
});

/** Plays a match and returns the outcome for `pilot`, which controls snake `seed % 2`. */
export function playDuel(pilot, opponentPilot, options, seed) {
  const game = startGame({ mode: 'duel', ...options }, seed);
  const id = seed % 2;
  while (!getOutcome(game)) {
    if (game.roundOutcome) startNextRound(game);
    stepGame(
      game,
      ...game.snakes.map((snake) => (snake.id === id ? pilot : opponentPilot)(game, snake)),
    );
  }
  return getOutcome(game, id);
}
