import { getCurrentSpeed } from '../../game/rules';
import { Game, isMoving } from '../../game/state';
import { MatchClient } from '../../play/match-client';
import { FIELD_ROWS, FOOTER_ROW, getCellRow, getLayout, HINT_ROW } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { getCharacterCode, GLYPHS } from '../../screen/cp437';
import { ROW_COUNT } from '../../screen/screen';
import { getKeyNames } from '../widgets/key-names';
import {
  drawStyledText,
  drawTextRow,
  formatBorderKeys,
  formatBorderLabel,
  formatKeyHints,
  StyledText,
} from '../widgets/styled-text';
import { drawFood, drawSnakes, listPieceCells } from '../../render/draw-pieces';

export const QUIT_PROMPT: StyledText = [[' Quit? Press Q again ', STYLE.crash]];
const START_PROMPT: StyledText = [[' Press an arrow key to start ', STYLE.prompt]];
/** Where the footer covers the field, a spectator sees it for this many steps. */
const SPECTATOR_FOOTER_STEPS = 30;

/** Where a footer on the field may lie, in order of preference. */
const BOTTOM_FIELD_ROWS = [FIELD_ROWS, FIELD_ROWS - 1, FIELD_ROWS - 2, FIELD_ROWS - 3];
const TOP_FIELD_ROWS = [1, 2, 3, 4];

interface KeyTexts {
  /** For the hint row. */
  readonly hints: StyledText;
  /** For the border, which has no space for the steering keys. */
  readonly border: StyledText;
}

/** By client, for play and for a pause. The texts are the same in every frame. */
const keyTexts = new WeakMap<MatchClient, readonly [KeyTexts, KeyTexts]>();

/** Draws the rows below the board. `rightLabel` replaces the speed. With no hint row, the keys move into the border. */
export function drawFooter(
  client: MatchClient,
  state: Game,
  boardName: StyledText,
  rightLabel?: StyledText,
): void {
  const { screen, match } = client;
  drawHintRow(client);
  const row = findFooterRow(client, state);
  if (row === undefined) return drawConnectionStatusOnField(client, state);
  if (client.isConfirmingQuit && match.options.isShared)
    return drawStyledText(screen, row, QUIT_PROMPT);
  const prompt = formatPrompt(client);
  const speed = formatBorderLabel('Speed', Math.round(getCurrentSpeed(match.game) * 10) / 10);
  const status = [...formatConnectionStatus(client), ...(rightLabel ?? speed)];
  const keys = getKeyTexts(client).border;
  if (client.rowCount === ROW_COUNT || match.outcome)
    drawTextRow(screen, row, boardName, prompt, status);
  else if (!client.isPlayer) drawTextRow(screen, row, prompt, [], keys);
  else if (prompt.length > 0) drawTextRow(screen, row, boardName, prompt, keys);
  else drawTextRow(screen, row, boardName, keys, status);
  if (row < FOOTER_ROW && match.state.kind !== 'running') {
    // Every candidate row may hold pieces, and text must not hide them before play.
    drawFood(client, state);
    drawSnakes(client, state);
  }
}

/** The result dialog lists its own keys. */
export function drawHintRow(client: MatchClient): void {
  if (client.rowCount === ROW_COUNT && !client.match.outcome)
    drawStyledText(client.screen, HINT_ROW, getKeyTexts(client).hints);
}

/** Returns the keys that do something for this client. */
export function getKeyTexts(client: MatchClient): KeyTexts {
  return keyTexts.getOrInsertComputed(client, formatBothKeyTexts)[client.match.isPaused ? 1 : 0];
}

function formatBothKeyTexts(client: MatchClient): [KeyTexts, KeyTexts] {
  return [formatKeyTexts(client, false), formatKeyTexts(client, true)];
}

function formatKeyTexts(
  { customKeys, isOwner, isPlayer, options }: MatchClient,
  isPaused: boolean,
): KeyTexts {
  const { steer, pause, quit, restart } = getKeyNames(customKeys);
  const canRestart = options.restart === 'always' || (options.restart && isPaused);
  const playbackKeys = Object.entries({ '.': 'step', '+ -': 'speed' }).filter(
    ([key]) => ![...key].some((character) => customKeys?.includes(character)),
  );
  const keys = {
    ...(isOwner && { [pause]: isPaused ? 'resume' : 'pause' }),
    ...(isOwner && !isPlayer && Object.fromEntries(playbackKeys)),
    ...(canRestart && { [restart]: 'restart' }),
    Esc: 'leave',
    [quit]: 'quit',
  };
  return {
    hints: formatKeyHints({ ...(isPlayer && { [steer]: 'steer' }), ...keys }),
    border: formatBorderKeys(keys),
  };
}

/** Formats the number of spectators and the round-trip time, where there is something to say. */
export function formatConnectionStatus({ latency, match, isPlayer }: MatchClient): StyledText {
  if (!isPlayer) return [];
  const roundTripMs = Math.round(latency.roundTripMs / 10) * 10;
  const roundTrip =
    latency.isHighLatency && roundTripMs > 10 ? formatBorderLabel(`${roundTripMs} ms`) : [];
  const spectatorCount = match.participants.length > 1 ? match.spectatorCount : 0;
  return spectatorCount > 0
    ? [...formatBorderLabel(`${spectatorCount} watching`), ...roundTrip]
    : roundTrip;
}

/** On 23 rows the footer may cover the field. It is then hidden while the snake moves. */
export function findFooterRow(client: MatchClient, state: Game): number | undefined {
  if (client.rowCount > FOOTER_ROW) return FOOTER_ROW;
  const { match, snake } = client;
  const { kind } = match.state;
  const layout = getLayout(state.board);
  if (layout.bottom < FIELD_ROWS - 1) return FIELD_ROWS;
  const needsField = client.isPlayer
    ? snake && isMoving(match.game, snake) && !client.isConfirmingQuit
    : state.steps > SPECTATOR_FOOTER_STEPS;
  if (kind === 'ended' || kind === 'roundEnd' || (kind === 'running' && needsField))
    return undefined;
  const pieceRows = new Set(listPieceCells(state).map((cell) => getCellRow(layout, cell)));
  const isHeadLow = snake?.body[0] && getCellRow(layout, snake.body[0]) >= FIELD_ROWS - 1;
  const rows = isHeadLow ? TOP_FIELD_ROWS : [...BOTTOM_FIELD_ROWS, ...TOP_FIELD_ROWS];
  return (kind !== 'running' && rows.find((row) => !pieceRows.has(row))) || rows[0];
}

/** With no footer, the status is drawn on the empty cells of the last row. */
function drawConnectionStatusOnField(client: MatchClient, { board }: Game): void {
  const { screen } = client;
  const status = formatConnectionStatus(client)
    .map(([text]) => text)
    .join('');
  const startColumn = getLayout(board).right + 1 - status.length;
  for (let index = 0; index < status.length; index++) {
    screen.setCursor(FIELD_ROWS, startColumn + index);
    const isEmpty = ' .'.includes(GLYPHS[screen.readChar() & 0xff]);
    if (isEmpty) screen.writeChar(getCharacterCode(status[index]), STYLE.faint);
  }
}

function formatPrompt({ match, isPlayer, isOwner, options }: MatchClient): StyledText {
  const { state, playbackRate: rate } = match;
  if (isPlayer) return state.kind === 'waiting' && isOwner ? START_PROMPT : [];
  const rateText = rate === 1 ? '' : rate > 1 ? ` x${rate}` : ` x1/${1 / rate}`;
  return [[match.isPaused ? ' PAUSED ' : ` ${options.spectatorLabel}${rateText} `, STYLE.prompt]];
}
