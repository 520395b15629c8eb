import { formatCount } from '../../common/format';
import { formatDay } from '../../game/daily';
import { getMedal } from '../../game/result';
import { getCurrentDay } from '../../play/default-seed';
import { MEDAL_COLORS, STYLE } from '../../render/theme';
import { Screen } from '../../screen/screen';
import { drawCenteredText, drawText } from '../../screen/text';
import { Session } from '../../session/session';
import { Score } from '../../store/score';
import { drawPage } from '../../ui/widgets/page';
import { formatDailyTimeLeft } from '../../ui/widgets/time-left';
import { moveInGrid, readChoice } from '../input';
import { runWithErrorDialog } from '../menu';
import { playGames } from '../play';
import { waitForWrites } from '../result';

const WEEK_COUNT = 5;
const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
/** Day 0, 1970-01-01, was a Thursday. */
const FIRST_WEEKDAY_INDEX = 3;
const CALENDAR = { top: 5, left: 5, cellWidth: 10, cellHeight: 3 };

/** Returns the streak, whether today's board is won, and how long it lasts. */
export function describeDailyStatus({
  store: { leaderboards },
  player,
}: Pick<Session, 'store' | 'player'>): string {
  const [identity, today] = [player.getIdentity(), getCurrentDay()];
  const win = leaderboards.findDailyWin(identity, today);
  const status = win
    ? `won today${win.par ? `, ${getMedal(win.steps, win.par)}` : ''}`
    : 'not won yet';
  return `Streak ${leaderboards.getStreak(identity, today)}; ${status}; ${formatDailyTimeLeft()} left`;
}

/** Shows the last weeks as a calendar. Enter plays a day's board, as practice unless it is today's. */
export async function showDailyHistory(session: Session): Promise<void> {
  const { terminal, store, player } = session;
  const { screen } = terminal;
  for (let selectedDay = getCurrentDay(); ;) {
    const today = getCurrentDay();
    const firstDay = today - ((today + FIRST_WEEKDAY_INDEX) % 7) - 7 * (WEEK_COUNT - 1);
    const wins = Array.from({ length: today + 1 - firstDay }, (_, index) =>
      store.leaderboards.findDailyWin(player.getIdentity(), firstDay + index),
    );
    const selectedIndex = Math.max(0, selectedDay - firstDay);
    drawPage(terminal, 'DAILY HISTORY', {
      '←↑↓→': 'select',
      Enter: selectedDay === today ? 'play' : 'practice',
      Esc: 'back',
    });
    drawCenteredText(screen, 2, describeDailyStatus(session), STYLE.good);
    WEEKDAYS.forEach((name, index) =>
      drawText(
        screen,
        CALENDAR.top - 1,
        CALENDAR.left + 2 + index * CALENDAR.cellWidth,
        name,
        STYLE.key,
      ),
    );
    drawCenteredText(screen, 20, describeDay(selectedDay, wins[selectedIndex]), STYLE.strong);
    wins.forEach((win, index) =>
      drawDay(screen, index, firstDay + index, win, index === selectedIndex),
    );
    screen.setCursor(...getCellPosition(selectedIndex));

    const choice = await readChoice(session);
    if (choice === 'leave') return;
    selectedDay = firstDay + moveInGrid(selectedIndex, choice, WEEKDAYS.length, wins.length);
    if (choice !== 'confirm') continue;
    const day = selectedDay === today ? undefined : selectedDay;
    await runWithErrorDialog(session, () => playGames(session, { mode: 'daily', day }));
    await waitForWrites(session);
  }
}

function getCellPosition(index: number): [row: number, column: number] {
  return [
    CALENDAR.top + Math.floor(index / 7) * CALENDAR.cellHeight,
    CALENDAR.left + (index % 7) * CALENDAR.cellWidth,
  ];
}

function drawDay(
  screen: Screen,
  index: number,
  day: number,
  win: Score | undefined,
  isSelected: boolean,
): void {
  const [row, column] = getCellPosition(index);
  const [, month, dayOfMonth] = formatDay(day).split('-').map(Number);
  const label = `${isSelected ? '►' : ' '} ${MONTHS[month - 1]} ${dayOfMonth}`.padEnd(9);
  drawText(screen, row, column, label, isSelected ? STYLE.selected : STYLE.text);
  const medal = win?.par ? getMedal(win.steps, win.par) : undefined;
  drawText(
    screen,
    row + 1,
    column + 2,
    medal ?? (win ? 'won' : '-'),
    medal ? MEDAL_COLORS[medal] : STYLE.faint,
  );
}

function describeDay(day: number, win?: Score): string {
  const result = win
    ? `won in ${formatCount(win.steps, 'step')}${win.par ? `, par ${win.par}` : ''}`
    : 'not won';
  return `${formatDay(day)}: ${result}`;
}
