import { formatCount } from '../../common/format';
import {
  Category,
  describeCategory,
  getCategoryKey,
  pickCategory,
} from '../../game/leaderboard-category';
import { MODE_NAMES, MODES } from '../../game/modes';
import { STYLE } from '../../render/theme';
import { drawCenteredText, drawText, fitText, wrapLines } from '../../screen/text';
import { Session } from '../../session/session';
import { Leaderboards } from '../../store/leaderboards';
import { PlayerIdentity, Score } from '../../store/score';
import { getScrollOffset } from '../../ui/widgets/menu';
import { Display, drawPage } from '../../ui/widgets/page';
import { readChoice, wrapIndex } from '../input';
import { SCORES_REFRESH_MS, showLeaderboard } from './leaderboard';

const MAX_OWN_LEADERBOARDS = 300;
const MAX_OTHER_LEADERBOARDS_PER_MODE = 30;
const FIRST_ROW = 3;
const VISIBLE_ROW_COUNT = 18;
const LEFT_COLUMN = 3;
const NAME_WIDTH = 48;

interface IndexEntry {
  readonly category: Category;
  readonly key: string;
  readonly ownBest?: Score;
}

/** Shows the index of leaderboards. */
export async function showScoresPage(session: Session): Promise<void> {
  const { store, terminal, player } = session;
  const loadEntries = (): IndexEntry[] => listEntries(store.leaderboards, player.getIdentity());
  for (let [entries, selectedKey] = [loadEntries(), '']; ;) {
    const index = Math.max(
      0,
      entries.findIndex(({ key }) => key === selectedKey),
    );
    if (entries.length > 0) drawIndex(terminal, store.leaderboards, entries, index);
    else
      drawMessage(
        terminal,
        store.getReadError()?.message ?? 'No scores yet. Eat one gem, and you are on the board.',
      );
    const choice = await readChoice(session, { refreshMs: SCORES_REFRESH_MS });
    if (choice === 'leave' || (choice === 'confirm' && entries.length === 0)) return;
    const offset = choice === 'up' ? -1 : Number(choice === 'down');
    selectedKey = entries.at(wrapIndex(index, offset, entries.length))?.key ?? '';
    if (choice === 'confirm') {
      const categories = entries.map(({ category }) => category);
      selectedKey = getCategoryKey(await showLeaderboard(session, categories, index));
    }
    if (choice === 'confirm' || choice === 'break') entries = loadEntries();
  }
}

/** Groups by mode. The player's own leaderboards, and the modes that have any, come first. */
function listEntries(leaderboards: Leaderboards, player: PlayerIdentity): IndexEntry[] {
  const entries = new Map<string, IndexEntry>();
  const addEntry = (category: Category, ownBest?: Score): void => {
    const key = getCategoryKey(category);
    entries.getOrInsert(key, { category, key, ownBest });
  };
  for (const best of leaderboards.listOwnBests(player, MAX_OWN_LEADERBOARDS))
    addEntry(pickCategory(best), best);
  for (const mode of MODE_NAMES) {
    for (const { category } of leaderboards.listPopular(MAX_OTHER_LEADERBOARDS_PER_MODE, mode))
      addEntry(category);
  }
  return [...Map.groupBy(entries.values(), ({ category }) => category.mode).values()].flat();
}

function drawIndex(
  display: Display,
  leaderboards: Leaderboards,
  entries: IndexEntry[],
  selectedIndex: number,
): void {
  const { screen } = display;
  drawPage(display, 'HIGH SCORES', { '↑↓': 'select', Enter: 'open', Esc: 'back' });
  drawText(
    screen,
    FIRST_ROW - 1,
    LEFT_COLUMN,
    formatRow('Leaderboard', 'Players', 'Your best'),
    STYLE.key,
  );
  const lines = entries.flatMap((entry, index) => {
    const { mode } = entry.category;
    return mode === entries[index - 1]?.category.mode ? [entry] : [MODES[mode].label, entry];
  });
  const selectedLine = lines.indexOf(entries[selectedIndex]);
  const offset = getScrollOffset(selectedLine, VISIBLE_ROW_COUNT);
  lines.slice(offset, offset + VISIBLE_ROW_COUNT).forEach((line, index) => {
    const row = FIRST_ROW + index;
    if (typeof line === 'string') return void drawText(screen, row, LEFT_COLUMN, line, STYLE.good);
    const { category, ownBest } = line;
    const isSelected = offset + index === selectedLine;
    const name = `${isSelected ? '►' : ' '} ${describeCategory(category).replace(/^\w+(?::| (\(.*?\)):) /, (_, note?: string) => (note ? `${note} ` : ''))}`;
    const best =
      ownBest?.outcome === 'won'
        ? formatCount(ownBest.steps, 'step')
        : ownBest && `${ownBest.score} points`;
    const text = formatRow(name, String(leaderboards.find(category)?.playerCount ?? 0), best ?? '');
    drawText(
      screen,
      row,
      LEFT_COLUMN,
      text,
      isSelected ? STYLE.selected : ownBest ? STYLE.strong : STYLE.text,
    );
  });
  screen.setCursor(FIRST_ROW + selectedLine - offset, LEFT_COLUMN);
}

function formatRow(name: string, playerCount: string, best: string): string {
  return (
    fitText(name, NAME_WIDTH).padEnd(NAME_WIDTH) + playerCount.padStart(9) + `${best} `.padStart(17)
  );
}

function drawMessage(display: Display, message: string): void {
  drawPage(display, 'HIGH SCORES', { Esc: 'back' });
  wrapLines(fitText(message, 400), 74).forEach((line, index) =>
    drawCenteredText(display.screen, 11 + index, line, STYLE.text),
  );
}
