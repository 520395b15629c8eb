import { Cell } from '../game/board';
import { MAX_SIZE } from '../game/limits';
import { VisibleState } from '../game/state';

export const MAX_CELLS = (MAX_SIZE.width + 2) * (MAX_SIZE.height + 2);

// Scratch buffers. Counting is synchronous, so all games share them.
const queue = new Uint16Array(MAX_CELLS);
const visited = new Uint8Array(MAX_CELLS);

/**
 * Counts the free cells reachable from `start`. Returns `Infinity` if the count reaches `limit`, or
 * if they connect to `tail`, which the snake can follow indefinitely.
 */
export function countReachableCells(
  { board, occupied }: VisibleState,
  start: Cell,
  limit: number,
  tail?: Cell,
): number {
  const neighborTables = Object.values(board.next);
  visited.set(board.walls);
  visited[start] = 1;
  queue[0] = start;
  let cellCount = 1;
  for (let index = 0; index < cellCount; index++) {
    if (queue[index] === tail || cellCount >= limit) return Infinity;
    for (const neighbors of neighborTables) {
      const neighbor = neighbors[queue[index]];
      if (visited[neighbor] || (occupied[neighbor] && neighbor !== tail)) continue;
      visited[neighbor] = 1;
      queue[cellCount++] = neighbor;
    }
  }
  return cellCount;
}
