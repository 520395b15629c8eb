import { Board, Cell, getCellX, getCellY } from '../game/board';
import { getBonusPoints } from '../game/bonus';
import { MAX_SIZE } from '../game/limits';
import { Game, Snake } from '../game/state';

/** Each cell is listed at most once, in at most 8 bytes. The other fields need under 1024. */
const MAX_LINE_BYTES = '[77,43],'.length * MAX_SIZE.width * MAX_SIZE.height + 1024;
const OPENING_BRACKET_CODE = '['.charCodeAt(0);

/** The cells of a body, as they were formatted at `step`. */
interface BodyText {
  readonly bytes: Buffer;
  byteCount: number;
  cellCount: number;
  step: number;
}

/**
 * Formats the states of one game as lines of the bot protocol. Formatting a long body or many walls
 * costs more than the exchange with the bot, so the text that a step leaves unchanged is reused.
 */
export class StateFormatter {
  private readonly line = Buffer.allocUnsafe(MAX_LINE_BYTES);
  private lineByteCount = 0;
  private board?: Board;
  private boardText = '';
  private food?: Set<Cell>;
  private foodCount = 0;
  private eatenFoodCount = 0;
  private foodText = '';
  /** Each round has new `Snake` objects. */
  private readonly bodies = new WeakMap<Snake, BodyText>();

  constructor(private readonly gameNumber: number) {}

  /** Returns the line for the bot that steers `you`. The next call overwrites its bytes. */
  formatLine(game: Game, you: Snake): Buffer {
    this.lineByteCount = 0;
    this.appendText(
      `{"game":${this.gameNumber},"step":${game.steps},${this.formatBoardFields(game)},` +
        `"food":[${this.formatFood(game)}],"you":`,
    );
    this.appendSnake(game, you);
    this.appendText(',"rivals":[');
    game.snakes
      .filter((snake) => snake !== you)
      .forEach((rival, index) => {
        if (index > 0) this.appendText(',');
        this.appendSnake(game, rival);
      });
    this.appendText(game.setup.rules.bonusEvery ? `],"bonus":${formatBonus(game)}}\n` : ']}\n');
    return this.line.subarray(0, this.lineByteCount);
  }

  private formatBoardFields({ board }: Game): string {
    if (board !== this.board) {
      const { width, height, wrap, innerWalls } = board;
      this.board = board;
      this.boardText = `"width":${width},"height":${height},"wrap":${wrap},"walls":[${formatCells(board, innerWalls)}]`;
    }
    return this.boardText;
  }

  private formatFood({ board, food, eatenFoodCount }: Game): string {
    const isUnchanged =
      food === this.food && food.size === this.foodCount && eatenFoodCount === this.eatenFoodCount;
    if (!isUnchanged) {
      this.food = food;
      this.foodCount = food.size;
      this.eatenFoodCount = eatenFoodCount;
      this.foodText = formatCells(board, [...food]);
    }
    return this.foodText;
  }

  private appendText(text: string): void {
    this.lineByteCount += this.line.write(text, this.lineByteCount, 'latin1');
  }

  private appendSnake(game: Game, snake: Snake): void {
    const text = this.bodies.getOrInsertComputed(snake, createBodyText);
    updateBodyText(text, game, snake);
    this.appendText('{"body":[');
    this.lineByteCount += text.bytes.copy(this.line, this.lineByteCount, 0, text.byteCount);
    this.appendText(`],"heading":"${snake.heading}","score":${snake.score}}`);
  }
}

function createBodyText(): BodyText {
  return { bytes: Buffer.allocUnsafe(MAX_LINE_BYTES), byteCount: 0, cellCount: 0, step: -Infinity };
}

/** A step adds a head, and removes the tail unless the snake is growing. */
function updateBodyText(text: BodyText, { board, steps }: Game, { body }: Snake): void {
  const { bytes } = text;
  if (text.step === steps - 1) {
    const headText = `${formatCell(board, body[0])},`;
    bytes.copyWithin(headText.length, 0, text.byteCount);
    text.byteCount += bytes.write(headText, 'latin1');
    if (body.length === text.cellCount)
      text.byteCount = bytes.lastIndexOf(OPENING_BRACKET_CODE, text.byteCount - 1) - 1;
  } else {
    text.byteCount = bytes.write(formatCells(board, body), 'latin1');
  }
  text.cellCount = body.length;
  text.step = steps;
}

function formatBonus(game: Game): string {
  const { board, bonus } = game;
  if (!bonus) return 'null';
  return `{"cell":${formatCell(board, bonus.cell)},"points":${getBonusPoints(game)}}`;
}

function formatCells(board: Board, cells: readonly Cell[]): string {
  return cells.map((cell) => formatCell(board, cell)).join();
}

function formatCell(board: Board, cell: Cell): string {
  return `[${getCellX(board, cell)},${getCellY(board, cell)}]`;
}
