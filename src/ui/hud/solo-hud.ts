import { getBonusPoints } from '../../game/bonus';
import { Game } from '../../game/state';
import { MatchClient } from '../../play/match-client';
import { STATUS_ROW } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { drawText, fitText } from '../../screen/text';
import { formatBorderLabel, StyledText } from '../widgets/styled-text';
import { drawFooter } from './footer';
import { HudData } from './hud-data';
import { drawScoreFields, drawStatusField, STATUS_COLUMNS } from './status-bar';
import { getCurrentSpeed } from '../../game/rules';
import { formatDailyTimeLeft } from '../widgets/time-left';

/** The figures are those of the real game, never of a predicted state. */
export function drawSoloHud(client: MatchClient, state: Game, data: HudData): void {
  const { screen } = client;
  const game = client.match.displayedGame;
  const { food, lives } = game.mode;
  drawScoreFields(client, game.snakes[0], data.isBestInSteps ? undefined : data.best);
  if (data.isBestInSteps) drawStatusField(screen, STATUS_COLUMNS.best, 'Best', data.best || '-');
  const hasSpeedField = game.setup.rules.haste > 0;
  if (hasSpeedField)
    drawStatusField(
      screen,
      STATUS_COLUMNS.gems,
      'Speed',
      getCurrentSpeed(game).toFixed(1),
      STYLE.prompt,
    );
  if (food === 'gem') {
    drawStatusField(screen, STATUS_COLUMNS.gems, 'Gems', game.food.size);
    // It changes with every step. In the snake's own colors, it needs no color sequences.
    drawStatusField(
      screen,
      STATUS_COLUMNS.steps,
      'Steps',
      game.steps,
      client.getSnakeStyle(0).color,
    );
  }
  if (data.par) drawStatusField(screen, STATUS_COLUMNS.par, 'Par', data.par);
  if (lives > 1)
    drawStatusField(screen, STATUS_COLUMNS.par, 'Lives', '♥'.repeat(game.lives).padEnd(lives, '·'));
  if (game.bonus)
    drawText(
      screen,
      STATUS_ROW,
      STATUS_COLUMNS.steps,
      ` Bonus ${getBonusPoints(game)} `,
      STYLE.prompt,
    );
  const isRankedDaily = data.streak !== undefined && !data.practiceReason;
  const timeLeft = isRankedDaily
    ? formatBorderLabel('', `${formatDailyTimeLeft()} left`)
    : undefined;
  drawFooter(client, state, formatBoardName(state, data), hasSpeedField ? [] : timeLeft);
}

function formatBoardName({ setup, stage }: Game, { streak, practiceReason }: HudData): StyledText {
  const { levels } = setup;
  const practice: StyledText = practiceReason ? [[' Practice ', STYLE.prompt]] : [];
  if (levels.length === 0)
    return setup.wrap ? [...formatBorderLabel('Edges wrap'), ...practice] : practice;
  const name = fitText(levels[stage].name, 32);
  const label = formatBorderLabel(
    levels.length > 1 ? `Level ${stage + 1}/${levels.length}` : '',
    name,
  );
  return [
    ...label,
    ...(streak && !practiceReason ? formatBorderLabel('Streak', streak) : practice),
  ];
}
