import { Snake } from '../../game/state';
import { MatchClient } from '../../play/match-client';
import { STATUS_ROW } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { Screen } from '../../screen/screen';
import { drawText } from '../../screen/text';

/** Each field has space for its longest value, so that none moves as another grows. */
export const STATUS_COLUMNS = { score: 2, length: 16, gems: 29, steps: 41, par: 54, best: 66 };

export function drawStatusField(
  screen: Screen,
  column: number,
  label: string,
  value: string | number,
  valueStyle = STYLE.value,
): void {
  const valueColumn = drawText(screen, STATUS_ROW, column, ` ${label}`, STYLE.label);
  drawText(screen, STATUS_ROW, valueColumn, ` ${value} `, valueStyle);
}

/** Draws `Score`, `Length` and, if `best` is defined, `Best`. */
export function drawScoreFields(client: MatchClient, snake: Snake, best?: number): void {
  const { screen } = client;
  const { score, body } = snake;
  drawStatusField(screen, STATUS_COLUMNS.score, 'Score', score);
  drawStatusField(screen, STATUS_COLUMNS.length, 'Length', body.length);
  if (best !== undefined) drawBestScore(client, score, best);
}

/** A player's `score` replaces `best` once it is higher. */
export function drawBestScore(
  { screen, isPlayer }: MatchClient,
  score: number,
  best: number,
): void {
  if (isPlayer && score > best)
    drawText(screen, STATUS_ROW, STATUS_COLUMNS.best, ` Best ${score} `, STYLE.prompt);
  else drawStatusField(screen, STATUS_COLUMNS.best, 'Best', best);
}
