import { Level } from './level';
import { nextRandomInt, createRandomState } from './random';

const WIDTH = 38;
const HEIGHT = 22;
const PLACEMENT_ATTEMPTS = 40;
/** Floor cells around every wall. With 2 a snake can turn anywhere, so the level can be won. */
const MIN_WALL_GAP = 2;
export const MS_PER_DAY = 86_400_000;

interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The snake's start cells and the cells ahead of it. Walls keep `MIN_WALL_GAP` from them. */
const START_AREA: Rectangle = { x: 3, y: 5, width: 7, height: 1 };

/**
 * Generates separate straight walls with 180° rotational symmetry. `day` is the number of days
 * since 1970-01-01, and is also the seed.
 */
export function generateDailyLevel(day: number): Level {
  const generator = createRandomState(~day);
  const nextInt = (bound: number): number => nextRandomInt(generator, bound);
  const walls: Rectangle[] = [];
  for (let attempt = 0; attempt < PLACEMENT_ATTEMPTS; attempt++) {
    const [width, height] = nextInt(2) ? [4 + nextInt(7), 1] : [1, 3 + nextInt(6)];
    const x = MIN_WALL_GAP + nextInt(WIDTH - width - 2 * MIN_WALL_GAP + 1);
    const y = MIN_WALL_GAP + nextInt(HEIGHT - height - 2 * MIN_WALL_GAP + 1);
    const wall = { x, y, width, height };
    const rotatedWall = { x: WIDTH - x - width, y: HEIGHT - y - height, width, height };
    const fits = [START_AREA, ...walls].every(
      (other) => areSeparated(wall, other) && areSeparated(rotatedWall, other),
    );
    if (fits && areSeparated(wall, rotatedWall)) walls.push(wall, rotatedWall);
  }

  const grid = Array.from({ length: HEIGHT }, () => Array<string>(WIDTH).fill('.'));
  for (const { x, y, width, height } of walls) {
    for (const row of grid.slice(y, y + height)) row.fill('#', x, x + width);
  }
  grid[5][5] = '@';
  return { name: `Daily ${formatDay(day)}`, rows: grid.map((row) => row.join('')) };
}

function areSeparated(a: Rectangle, b: Rectangle): boolean {
  const gapX = Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
  const gapY = Math.max(a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.max(gapX, gapY) >= MIN_WALL_GAP;
}

/** Formats `day` as YYYY-MM-DD. Uses the 400-year Gregorian cycle to stay in `Date`'s range. */
export function formatDay(day: number): string {
  const DAYS_IN_400_YEARS = 146_097;
  // eslint-disable-next-line no-restricted-globals -- arithmetic on a given day; no clock is read
  const date = new Date((day % DAYS_IN_400_YEARS) * MS_PER_DAY);
  const year = date.getUTCFullYear() + 400 * Math.floor(day / DAYS_IN_400_YEARS);
  return `${year}${date.toISOString().slice(4, 10)}`;
}

/** A daily game that began before midnight still counts for this long after its day. */
const DAILY_GRACE_MS = 3_600_000;

/** Returns the interval, in milliseconds since 1970, in which a game on the board of `day` counts. */
export function getDailyWindow(day: number): { startMs: number; endMs: number } {
  return { startMs: day * MS_PER_DAY, endMs: (day + 1) * MS_PER_DAY + DAILY_GRACE_MS };
}
