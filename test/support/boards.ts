import { getCellAt, createBoard, findFoodSpawnCells } from '../../src/game/board';
import { DIRECTIONS, OPPOSITE_DIRECTION } from '../../src/game/direction';
import { moveSnakes } from '../../src/game/move';
import { applyRules } from '../../src/game/rules';
import { createSetup } from '../../src/game/setup';
import { createGame } from '../../src/game/start';
import { createSnake } from '../../src/game/state';

const HEADING_BY_GLYPH = { '>': 'right', v: 'down', '<': 'left', '^': 'up' };
const BODY_GLYPHS = 'oxz';

export const splitRows = (drawing) => drawing.trim().split(/\s+/);

export const startGame = (options, seed = 1) =>
  createGame(createSetup({ mode: 'gems', ...options }, seed));

/** Parses `drawing`: `#` is a wall, `*` food, `><^v` a head, and `o`, `x` or `z` a body. */
export function parseGame(drawing, options = {}) {
  const rows = splitRows(drawing);
  const board = createBoard(rows, options.wrap ?? false);
  const glyphByCell = new Map(
    rows.flatMap((row, y) => [...row].map((glyph, x) => [getCellAt(board, x, y), glyph])),
  );
  const game = startGame(options);
  game.board = board;
  game.occupied = new Uint8Array(board.walls.length);
  game.food = new Set([...glyphByCell.keys()].filter((cell) => glyphByCell.get(cell) === '*'));
  const snakes = [...glyphByCell]
    .filter(([, glyph]) => glyph in HEADING_BY_GLYPH)
    .map(([head, glyph]) => {
      const heading = HEADING_BY_GLYPH[glyph];
      const body = [head, board.next[OPPOSITE_DIRECTION[heading]][head]];
      const bodyGlyph = glyphByCell.get(body[1]);
      for (;;) {
        const next = [OPPOSITE_DIRECTION[heading], ...DIRECTIONS]
          .map((direction) => board.next[direction][body.at(-1)])
          .find((cell) => glyphByCell.get(cell) === bodyGlyph && !body.includes(cell));
        if (next === undefined) return { body, heading, bodyGlyph };
        body.push(next);
      }
    })
    .sort((a, b) => a.bodyGlyph.localeCompare(b.bodyGlyph));
  game.snakes = snakes.map((snake, id) => createSnake(game, id, snake));
  game.foodSpawnCells = findFoodSpawnCells(board, game.snakes[0].body[0]);
  return game;
}

export function formatGame({ board, snakes, food }) {
  const getGlyphAt = (cell) => {
    const index = snakes.findIndex(({ body }) => body.includes(cell));
    if (index < 0) return board.walls[cell] ? '#' : food.has(cell) ? '*' : '.';
    const { body, heading } = snakes[index];
    return body[0] === cell ? '>v<^'[DIRECTIONS.indexOf(heading)] : BODY_GLYPHS[index];
  };
  return Array.from({ length: board.height }, (_, y) =>
    Array.from({ length: board.width }, (_, x) => getGlyphAt(getCellAt(board, x, y))).join(''),
  );
}

/** Runs one step. A snake with no entry in `commands` keeps its heading. */
export function stepGame(game, ...commands) {
  moveSnakes(game, commands);
  applyRules(game);
  return game;
}
