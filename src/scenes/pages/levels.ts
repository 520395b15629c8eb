import { capitalize, formatCount, formatSize } from '../../common/format';
import { getMedal, getMedalLimit, Medal } from '../../game/result';
import { createGame } from '../../game/start';
import { MEDAL_COLORS, STYLE } from '../../render/theme';
import { Rectangle, Screen } from '../../screen/screen';
import { drawText, fitText } from '../../screen/text';
import { isFixedBoard } from '../../session/board-records';
import { computeMissingPars, LevelProgress, loadLevelProgress } from '../../session/level-progress';
import { Session } from '../../session/session';
import { drawLevelPreview } from '../../ui/widgets/level-preview';
import { drawPage } from '../../ui/widgets/page';
import {
  createText,
  drawStyledText,
  formatBorderLabel,
  getTextWidth,
  StyledText,
} from '../../ui/widgets/styled-text';
import { Attempt } from '../attempt';
import { moveInGrid, readChoice } from '../input';
import { runWithErrorDialog } from '../menu';
import { createAttempt, playAttempts } from '../play';
import { waitForWrites } from '../result';

const GRID = { top: 1, left: 2, columnCount: 4, rowCount: 3, cardWidth: 19, cardHeight: 3 };
const PAGE_SIZE = GRID.columnCount * GRID.rowCount;
const PREVIEW_AREA: Rectangle = { top: 9, left: 3, bottom: 21, right: 43 };
const DETAILS_COLUMN = 47;
const MEDALS: readonly Medal[] = ['gold', 'silver', 'bronze'];

/** Shows the grid of levels. It starts on the first level that has no medal. */
export async function showLevelsPage(session: Session): Promise<void> {
  const { store, player, terminal, runInBackground } = session;
  const loadProgress = (): Promise<LevelProgress[]> =>
    runInBackground(loadLevelProgress(store, player.getIdentity()));
  let levels = await loadProgress();
  let selectedIndex = Math.max(
    0,
    levels.findIndex(({ bestSteps }) => !bestSteps),
  );
  for (;;) {
    const pageStart = selectedIndex - (selectedIndex % PAGE_SIZE);
    const boards = levels.slice(pageStart, pageStart + PAGE_SIZE).map(({ board }) => board);
    const parWork = new AbortController();
    const refreshWhen = boards.some(({ par }) => par === undefined)
      ? runInBackground(computeMissingPars(boards), parWork.signal).catch(() => {})
      : undefined;
    drawLevelsPage(terminal, levels, selectedIndex);
    const choice = await readChoice(session, { refreshWhen }).finally(() => parWork.abort());
    if (choice === 'leave') return;
    selectedIndex = moveInGrid(selectedIndex, choice, GRID.columnCount, levels.length);
    if (choice !== 'confirm') continue;

    const createLevelAttempt = (): Attempt => {
      const { setup } = levels[selectedIndex].board;
      const nextLabel = selectedIndex + 1 < levels.length ? 'next level' : 'all levels';
      return { ...createAttempt(setup, !isFixedBoard(setup)), nextLabel };
    };
    await runWithErrorDialog(session, () =>
      playAttempts(session, createLevelAttempt(), (isWon) => {
        if (isWon && selectedIndex + 1 === levels.length) return undefined;
        if (isWon) selectedIndex++;
        return createLevelAttempt();
      }),
    );
    await waitForWrites(session);
    levels = await loadProgress();
    selectedIndex = Math.min(selectedIndex, levels.length - 1);
  }
}

function getLevelMedal({ board: { par }, bestSteps }: LevelProgress): Medal | undefined {
  return bestSteps && par ? getMedal(bestSteps, par) : undefined;
}

function drawLevelsPage(
  terminal: Session['terminal'],
  levels: LevelProgress[],
  selectedIndex: number,
): void {
  const { screen } = terminal;
  const pageStart = selectedIndex - (selectedIndex % PAGE_SIZE);
  drawPage(terminal, '', { '←↑↓→': 'select', Enter: 'play', Esc: 'back' });
  drawHeader(screen, levels, pageStart);
  drawLevelPreview(terminal, PREVIEW_AREA, createGame(levels[selectedIndex].board.setup));
  describeLevel(levels[selectedIndex]).forEach((line, index) =>
    drawStyledText(screen, PREVIEW_AREA.top + 1 + index, line, DETAILS_COLUMN),
  );
  const getPosition = (index: number): [row: number, column: number] => [
    GRID.top + Math.floor(index / GRID.columnCount) * GRID.cardHeight,
    GRID.left + (index % GRID.columnCount) * GRID.cardWidth,
  ];
  levels
    .slice(pageStart, pageStart + PAGE_SIZE)
    .forEach((level, index) =>
      drawCard(screen, ...getPosition(index), level, pageStart + index === selectedIndex),
    );
  screen.setCursor(...getPosition(selectedIndex - pageStart));
}

function drawHeader(screen: Screen, levels: LevelProgress[], pageStart: number): void {
  const pageCount = Math.ceil(levels.length / PAGE_SIZE);
  const pageText = pageCount > 1 ? `page ${pageStart / PAGE_SIZE + 1} of ${pageCount} ` : '';
  drawText(screen, 0, 2, ` LEVELS ${pageText}`, STYLE.prompt);
  const medals = levels.map(getLevelMedal);
  const totals = [
    ...MEDALS.flatMap((medal) =>
      formatBorderLabel(capitalize(medal), medals.filter((other) => other === medal).length),
    ),
    ...formatBorderLabel(
      'Won',
      `${levels.filter(({ bestSteps }) => bestSteps).length} of ${levels.length}`,
    ),
  ];
  drawStyledText(screen, 0, totals, 78 - getTextWidth(totals));
}

function drawCard(
  screen: Screen,
  row: number,
  column: number,
  level: LevelProgress,
  isSelected: boolean,
): void {
  const { board, bestSteps } = level;
  const medal = getLevelMedal(level);
  const name = `${isSelected ? '►' : ' '} ${fitText(board.level.name, medal ? 10 : 16)}`;
  drawText(
    screen,
    row,
    column,
    name.padEnd(medal ? 12 : 18),
    isSelected ? STYLE.selected : STYLE.strong,
  );
  if (medal) drawText(screen, row, column + 13, medal, MEDAL_COLORS[medal]);
  const figures = `${bestSteps ? `Best ${bestSteps} ` : ''}Par ${board.par ?? '-'}`;
  drawText(screen, row + 1, column + 2, fitText(figures, GRID.cardWidth - 2), STYLE.text);
}

function describeLevel(level: LevelProgress): StyledText[] {
  const {
    board: { setup, par },
    bestSteps,
  } = level;
  const medal = getLevelMedal(level);
  const limits = (['gold', 'silver'] as const).map((name) =>
    par
      ? createText(
          `${capitalize(name)}: ${formatCount(getMedalLimit(name, par), 'step')} or fewer`,
          MEDAL_COLORS[name],
        )
      : [],
  );
  return [
    createText(fitText(level.board.level.name, 30), STYLE.good),
    createText(
      `${formatSize(setup.size)}, ${formatCount(setup.gems, 'gem')}${setup.wrap ? ', wrap' : ''}`,
    ),
    [],
    ...limits,
    par ? createText('Bronze: any win', MEDAL_COLORS.bronze) : [],
    [],
    bestSteps
      ? createText(
          `Your best: ${formatCount(bestSteps, 'step')}${medal ? `, ${medal}` : ''}`,
          STYLE.strong,
        )
      : createText('Not won yet'),
    bestSteps ? createText('You race its ghost.') : [],
  ];
}
