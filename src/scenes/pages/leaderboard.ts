import { formatCount } from '../../common/format';
import { Category, describeCategory } from '../../game/leaderboard-category';
import { MODES } from '../../game/modes';
import { STYLE } from '../../render/theme';
import { fitName } from '../../screen/names';
import { drawCenteredText, drawGlyph, drawText, fitText } from '../../screen/text';
import { Session } from '../../session/session';
import { Leaderboard } from '../../store/leaderboards';
import { formatPlayerName, isSamePlayer, Score } from '../../store/score';
import { getKeyNames } from '../../ui/widgets/key-names';
import { getScrollOffset } from '../../ui/widgets/menu';
import { drawPage } from '../../ui/widgets/page';
import { readChoice, wrapIndex } from '../input';
import { runWithErrorDialog } from '../menu';
import { raceReplay } from '../play';
import { watchReplay } from '../replay';
import { waitForWrites } from '../result';

const HEADING = 'HIGH SCORES';
const FIRST_ROW = 7;
const VISIBLE_ROW_COUNT = 14;
const LEFT_COLUMN = 3;
const WIDTH = 74;
const NAME_WIDTH = 32;
const MAX_ROWS = 100;
/** Other players' games end while the page is on screen. */
export const SCORES_REFRESH_MS = 2000;

/** Shows `categories[startIndex]`, and the others on Left and Right. Resolves to the last one shown. */
export async function showLeaderboard(
  session: Session,
  categories: readonly Category[],
  startIndex: number,
): Promise<Category> {
  const { leaderboards } = session.store;
  for (let [index, selectedIndex] = [startIndex, 0]; ;) {
    const category = categories[index];
    const leaderboard = leaderboards.find(category);
    const rows = leaderboards.listBests(category, MAX_ROWS);
    if (!leaderboard || rows.length === 0) return category;
    selectedIndex = Math.min(selectedIndex, rows.length - 1);
    drawLeaderboard(session, leaderboard, rows, selectedIndex);
    const choice = await readChoice(session, { refreshMs: SCORES_REFRESH_MS });
    if (choice === 'leave') return category;
    if (choice === 'up' || choice === 'down') {
      selectedIndex = wrapIndex(selectedIndex, choice === 'up' ? -1 : 1, rows.length);
    } else if (choice === 'left' || choice === 'right') {
      index = wrapIndex(index, choice === 'left' ? -1 : 1, categories.length);
      selectedIndex = 0;
    } else if (choice === 'confirm' || choice === 'restart') {
      await runWithErrorDialog(session, () =>
        openReplay(session, rows[selectedIndex], choice === 'restart'),
      );
      await waitForWrites(session);
    }
  }
}

async function openReplay(session: Session, score: Score, isRace: boolean): Promise<void> {
  const replay = await session.store.replays.read(score, session.runInBackground);
  const isOwn = isSamePlayer(score, session.player.getIdentity());
  await (isRace ? raceReplay(session, replay) : watchReplay(session, replay, isOwn));
}

function drawLeaderboard(
  { terminal, player, customKeys }: Session,
  { category, gameCount, playerCount }: Leaderboard,
  rows: Score[],
  selectedIndex: number,
): void {
  const { screen } = terminal;
  const { food, players } = MODES[category.mode];
  drawPage(terminal, HEADING, {
    '←→': 'other leaderboards',
    '↑↓': 'select',
    ...(players === 'solo' && { Enter: 'watch' }),
    ...(food === 'gem' && { [getKeyNames(customKeys).restart]: 'race' }),
    Esc: 'back',
  });
  drawCenteredText(screen, 2, fitText(describeCategory(category), WIDTH), STYLE.good);
  drawCenteredText(
    screen,
    3,
    `${formatCount(playerCount, 'player')}, ${formatCount(gameCount, 'game')}`,
    STYLE.text,
  );
  const parHeading = rows.some(({ par }) => par) ? 'Par' : '';
  drawText(
    screen,
    FIRST_ROW - 2,
    LEFT_COLUMN,
    formatRow('Rank', 'Name', 'Score', 'Steps', parHeading, 'Date'),
    STYLE.key,
  );
  drawGlyph(screen, FIRST_ROW - 1, LEFT_COLUMN, '─', STYLE.faint, WIDTH);
  const offset = getScrollOffset(selectedIndex, VISIBLE_ROW_COUNT);
  rows.slice(offset, offset + VISIBLE_ROW_COUNT).forEach((row, index) => {
    const rank = offset + index + 1;
    const style =
      rank === 1
        ? STYLE.notable
        : isSamePlayer(row, player.getIdentity())
          ? STYLE.strong
          : STYLE.text;
    const line = formatRow(
      rank,
      fitPlayerName(row),
      row.score,
      row.steps,
      row.par ?? '',
      row.date.slice(0, 10),
    );
    drawText(
      screen,
      FIRST_ROW + index,
      LEFT_COLUMN,
      line,
      rank - 1 === selectedIndex ? STYLE.selected : style,
    );
  });
  screen.setCursor(FIRST_ROW + selectedIndex - offset, LEFT_COLUMN);
}

/** A long name is shortened, but never its guest mark. */
function fitPlayerName({ name, guest }: Score): string {
  const guestMark = formatPlayerName({ name: '', guest });
  return fitName(name, NAME_WIDTH - guestMark.length) + guestMark;
}

function formatRow(...cells: (string | number)[]): string {
  const [rank, name, score, steps, par, date] = cells.map(String);
  const figures = score.padStart(8) + steps.padStart(9) + par.padStart(6);
  return `${rank.padStart(4)}  ${name.padEnd(NAME_WIDTH)}${figures}  ${date.padEnd(11)}`;
}
