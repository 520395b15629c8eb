import { ROUNDS_TO_WIN } from '../../game/result';
import { getRemainingRoundSteps } from '../../game/rules';
import { Game } from '../../game/state';
import { MatchClient } from '../../play/match-client';
import { STATUS_ROW } from '../../render/layout';
import { STYLE, WALL_COLOR } from '../../render/theme';
import { createAttribute } from '../../screen/attribute';
import { drawText, getCenteredColumn } from '../../screen/text';
import { drawTextRow, formatBorderLabel, getTextWidth, StyledText } from '../widgets/styled-text';
import { drawFooter } from './footer';

/** The last steps of a round are counted down. */
const COUNTDOWN_STEPS = 100;

export function drawDuelHud(client: MatchClient, state: Game): void {
  const { screen, match } = client;
  const game = match.displayedGame;
  const [left, right] = game.snakes.map(({ id, body }): StyledText => {
    const { color, sample } = client.getSnakeStyle(id);
    const name = match.controllers[id]?.name ?? '...';
    return [[` ${sample} ${name}: ${body.length} `, createAttribute(color, WALL_COLOR)]];
  });
  const rounds = formatBorderLabel('Rounds', game.wins.join(' - '));
  drawTextRow(screen, STATUS_ROW, left, rounds, right);
  const remainingSteps = getRemainingRoundSteps(game);
  if (remainingSteps <= COUNTDOWN_STEPS) {
    const column = getCenteredColumn(getTextWidth(rounds)) + getTextWidth(rounds) - 1;
    drawText(screen, STATUS_ROW, column, ` Time ${remainingSteps} `, STYLE.crash);
  }
  const { opponentSkill } = match.options;
  const label = `First to ${ROUNDS_TO_WIN}${opponentSkill ? ' vs' : ''}`;
  drawFooter(client, state, formatBorderLabel(label, opponentSkill));
}
