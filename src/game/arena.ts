import { getManhattanDistance } from './board';
import { dropFood } from './food';
import { nextRandomInt } from './random';
import { listSpawnPositions, SpawnPosition } from './start-positions';
import { Commands, removeTail, createSnake, findSnake, Game, isAlive, Snake } from './state';

const RESPAWN_DELAY_SECONDS = 1.5;
const START_DELAY_SECONDS = 1.2;

/**
 * A snake that leaves becomes food, as a dead one does. `join` replaces any snake with the same id,
 * and the new body is empty until `respawnSnakes` runs.
 */
export function applyJoinsAndLeaves(game: Game, commands: Commands): void {
  commands.forEach((command, id) => {
    if (command !== 'join' && command !== 'leave') return;
    convertToFood(
      game,
      game.snakes.filter((snake) => snake.id === id),
    );
    game.snakes = game.snakes.filter((snake) => snake.id !== id);
    if (command === 'join') game.snakes.push(createUnspawnedSnake(game, id));
  });
}

export function createUnspawnedSnake(game: Game, id: number): Snake {
  return createSnake(game, id, { body: [], heading: 'right' });
}

/**
 * Pays `rules.killPoints` for each snake that hit a rival's body in this step. The points halve,
 * down to 1, for each repeat by the same pair in a round, which bounds what a friend can give away.
 */
export function awardKills(game: Game): void {
  const { killPoints } = game.setup.rules;
  if (!killPoints) return;
  for (const victim of game.snakes) {
    const { crash } = victim;
    if (crash?.step !== game.steps || crash.cause !== 'rival') continue;
    const killer = findSnake(game, crash.rivalId ?? -1);
    if (!killer) continue;
    const repeatCount = game.kills.filter(
      ({ killerId, victimId }) => killerId === killer.id && victimId === victim.id,
    ).length;
    const points = Math.max(1, Math.floor(killPoints / 2 ** repeatCount));
    killer.score += points;
    victim.crash = { ...crash, rivalPoints: points };
    game.kills = [...game.kills, { killerId: killer.id, victimId: victim.id }];
  }
}

/** Takes `snakes` off the board, all before any food drops, because their bodies can overlap. */
export function convertToFood(game: Game, snakes: readonly Snake[]): void {
  const bodies = snakes.map(({ body }) => [...body]);
  for (const snake of snakes) while (snake.body.length > 0) removeTail(game, snake);
  for (const body of bodies) dropFood(game, body);
}

/** Spawns each snake that is off the board, once its delay is over and a safe position exists. */
export function respawnSnakes(game: Game): void {
  const { speed, rules } = game.setup;
  game.snakes.forEach((snake, index) => {
    if (isAlive(snake)) return;
    if (snake.crash && game.steps < snake.crash.step + RESPAWN_DELAY_SECONDS * speed) return;
    const start = findSafePosition(game);
    if (!start) return;
    for (const cell of start.body) game.food.delete(cell);
    const startStep = game.steps + Math.ceil(START_DELAY_SECONDS * speed);
    game.snakes[index] = createSnake(game, snake.id, start, startStep);
    if (rules.keepsScore) game.snakes[index].score = snake.score;
  });
}

/** Scans the spawn positions from a random index, and returns the first safe one. */
function findSafePosition(game: Game): SpawnPosition | undefined {
  const positions = listSpawnPositions(game);
  const firstIndex = nextRandomInt(game, positions.length);
  for (let offset = 0; offset < positions.length; offset++) {
    const position = positions[(firstIndex + offset) % positions.length];
    if (isSafePosition(game, position)) return position;
  }
  return undefined;
}

/** A safe position is unoccupied, and has its clearance both ahead and to every other head. */
function isSafePosition(
  { board, occupied, snakes }: Game,
  { body, cellsAhead }: SpawnPosition,
): boolean {
  const isNear = (rival: Snake): boolean =>
    isAlive(rival) && getManhattanDistance(board, body[0], rival.body[0]) < cellsAhead.length;
  return !snakes.some(isNear) && [...body, ...cellsAhead].every((cell) => !occupied[cell]);
}
