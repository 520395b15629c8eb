import { Cell } from '../../game/board';
import { getRemainingRoundSteps } from '../../game/rules';
import { Game, isAlive } from '../../game/state';
import { MatchClient } from '../../play/match-client';
import { getCellColumn, getCellRow, getLayout, STATUS_ROW } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { Attribute } from '../../screen/attribute';
import { COLUMN_COUNT, ROW_COUNT } from '../../screen/screen';
import { drawText } from '../../screen/text';
import { createText, drawStyledText, getTextWidth, StyledText } from '../widgets/styled-text';
import { getArenaTexts, OWN_STYLE } from './arena-texts';
import {
  drawHintRow,
  findFooterRow,
  formatConnectionStatus,
  getKeyTexts,
  QUIT_PROMPT,
} from './footer';
import { HudData } from './hud-data';
import { drawBestScore, drawStatusField, STATUS_COLUMNS } from './status-bar';

const COLUMNS = { time: 14, rank: 26, message: 39 };
/** The time is highlighted for the last seconds of a round. */
const WARNING_SECONDS = 10;

export function drawArenaHud(client: MatchClient, state: Game, { best }: HudData): void {
  const { screen, match } = client;
  const { scoreboard } = match.seating;
  if (!scoreboard) return;
  const { score, rank, roster, message, ownCause } = getArenaTexts(client, scoreboard);
  const footerRow = findFooterRow(client, state);
  drawStatusField(screen, STATUS_COLUMNS.score, 'Score', score);
  drawTimeLeft(client);
  drawStyledText(screen, STATUS_ROW, rank, COLUMNS.rank);
  const notice = client.isConfirmingQuit && footerRow === undefined ? QUIT_PROMPT : message;
  drawStyledText(screen, STATUS_ROW, notice ?? formatStatus(client, best), COLUMNS.message);
  if (best !== undefined && !notice) drawBestScore(client, score, best);
  drawHintRow(client);
  if (footerRow !== undefined)
    drawStyledText(screen, footerRow, client.isConfirmingQuit ? QUIT_PROMPT : roster);
  drawOwnSnakeLabel(client, ownCause);
}

function drawTimeLeft({ screen, match }: MatchClient): void {
  const game = match.displayedGame;
  const seconds = Math.ceil(getRemainingRoundSteps(game) / game.setup.speed);
  if (seconds === Infinity) return;
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  if (seconds > WARNING_SECONDS || !match.isInMotion)
    drawStatusField(screen, COLUMNS.time, 'Time', time);
  else drawText(screen, STATUS_ROW, COLUMNS.time, ` Time ${time} `, STYLE.crash);
}

/** The footer holds the roster, so the connection status and the keys go in the status bar. */
function formatStatus(client: MatchClient, best?: number): StyledText {
  const width = (best === undefined ? COLUMN_COUNT - 2 : STATUS_COLUMNS.best) - COLUMNS.message;
  const status = client.isPlayer
    ? formatConnectionStatus(client)
    : createText(` ${client.options.spectatorLabel} `.slice(0, width), STYLE.prompt);
  if (client.rowCount === ROW_COUNT) return status;
  const withKeys = [...status, ...getKeyTexts(client).border];
  return getTextWidth(withKeys) <= width ? withKeys : status;
}

/** Labels the player's snake when it spawns, and with `cause` when it dies. */
function drawOwnSnakeLabel(client: MatchClient, cause?: string): void {
  const { snake, match } = client;
  if (!snake || !client.isPlayer || !match.isInMotion) return;
  if (snake.crash)
    drawLabel(client, snake.crash.cell, cause ? ` OUCH! You ${cause} ` : ' OUCH ', STYLE.crash);
  else if (isAlive(snake) && match.game.steps + client.prediction.stepCount < snake.startStep)
    drawLabel(client, snake.body[1], ' YOU ', OWN_STYLE);
}

/** Draws centered above `cell`, or below it in the top row, and always inside the side borders. */
function drawLabel(
  { screen, match }: MatchClient,
  cell: Cell,
  text: string,
  style: Attribute,
): void {
  const layout = getLayout(match.game.board);
  const row = getCellRow(layout, cell);
  const column = getCellColumn(layout, cell) - (text.length >> 1);
  drawText(
    screen,
    row <= layout.top ? row + 1 : row - 1,
    Math.max(2, Math.min(column, COLUMN_COUNT - 2 - text.length)),
    text,
    style,
  );
}
