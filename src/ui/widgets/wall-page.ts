import { describeCategory } from '../../game/leaderboard-category';
import { STYLE } from '../../render/theme';
import { fitName } from '../../screen/names';
import { drawCenteredText, fitText } from '../../screen/text';
import { formatPlayerName, Score } from '../../store/score';
import { drawCommandBanner, getBannerHeight } from './command-banner';
import { Display, drawPage, getFooterRow } from './page';

export const WALL_SCORE_COUNT = 10;
const FIRST_SCORE_ROW = 5;
const NAME_WIDTH = 24;
const TITLE_WIDTH = 74;

/** Draws `scores`, which are the top of one leaderboard, above the lines of the command to join. */
export function drawWallPage(
  display: Display,
  scores: readonly Score[],
  command: readonly string[],
): void {
  const { screen } = display;
  drawPage(display, 'HIGH SCORES', { Esc: 'leave' });
  const banner = { title: 'COME AND PLAY', lines: [], command };
  const bannerTop = getFooterRow(display) - getBannerHeight(banner);
  drawCommandBanner(screen, banner, bannerTop);
  if (scores.length === 0)
    return drawCenteredText(screen, 8, 'No scores yet. Be the first!', STYLE.strong);
  drawCenteredText(screen, 2, fitText(describeCategory(scores[0]), TITLE_WIDTH), STYLE.good);
  drawCenteredText(screen, 4, formatRow('Rank', 'Name', 'Score', 'Steps'), STYLE.key);
  scores.slice(0, bannerTop - FIRST_SCORE_ROW).forEach(({ name, guest, score, steps }, index) => {
    const label = formatPlayerName({ name: fitName(name, NAME_WIDTH), guest });
    const style = index === 0 ? STYLE.notable : STYLE.text;
    drawCenteredText(
      screen,
      FIRST_SCORE_ROW + index,
      formatRow(index + 1, label, score, steps),
      style,
    );
  });
}

function formatRow(...cells: (string | number)[]): string {
  const [rank, name, score, steps] = cells.map(String);
  return `${rank.padStart(4)}  ${name.padEnd(NAME_WIDTH + 8)}${score.padStart(8)}${steps.padStart(9)}`;
}
