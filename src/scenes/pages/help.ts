import { BONUS, FOOD_STYLES, GHOST, GREEN_SNAKE, STYLE } from '../../render/theme';
import { Screen } from '../../screen/screen';
import { drawText } from '../../screen/text';
import { SessionIo } from '../../session/session';
import { getKeyNames } from '../../ui/widgets/key-names';
import { drawPage } from '../../ui/widgets/page';
import { drawStyledText } from '../../ui/widgets/styled-text';
import { readChoice } from '../input';

const LEFT_COLUMN = 5;

type Definition = readonly [term: string, description: string];

const RULES = [
  'Steer the snake to the food. Each piece scores 10 and adds a segment.',
  'A wall or a body kills it, but a tail gets out of the way in time.',
  'Quick turns queue up, so tap both keys of a U-turn at once.',
  'A game that you leave is saved: Resume continues it.',
];

const MODES_AND_TERMS: readonly Definition[] = [
  ['Gems', 'Eat every gem on a random board, in as few steps as you can.'],
  ['Levels', 'Gems on fixed boards, with a medal to win on each.'],
  ['Daily', 'One gem board a day for everyone. Win daily for a streak.'],
  ['Arcade', 'Each apple adds 3 segments and speed. Catch the bonus fast.'],
  ['Apples', 'Each apple is replaced. Grow until the board is full.'],
  ['Campaign', 'Twelve levels in a row, ever faster, with three lives.'],
  ['Duel', 'Outlast the computer or a friend. First to three rounds.'],
  ['Arena', 'Over SSH: up to six players, in timed rounds. Points come'],
  ['', 'from food, and from rivals who crash into your body.'],
  ['', ''],
  ['Par', 'The steps in which the autopilot wins the same board.'],
  ['Medals', 'Gold: within 10% of par. Silver: within 30%. Bronze: any win.'],
  ['Ghost', 'Your best run on the board, beside you. You cannot hit it.'],
  ['Practice', 'Not ranked: an earlier daily, a random board played again,'],
  ['', 'or a game that was paused very often.'],
];

/** Shows two pages: the rules and keys, and then the modes. */
export async function showHelpPage(io: SessionIo): Promise<void> {
  const { terminal } = io;
  for (let isFirstPage = true; ;) {
    const keys = { '←→': isFirstPage ? 'modes, par and medals' : 'rules and keys', Esc: 'back' };
    drawPage(terminal, `HOW TO PLAY ${isFirstPage ? 1 : 2}/2`, keys);
    if (isFirstPage) drawRulesAndKeys(io);
    else drawDefinitions(terminal.screen, 3, 10, MODES_AND_TERMS);
    terminal.screen.setCursor(2, LEFT_COLUMN);
    const choice = await readChoice(io);
    if (choice === 'leave' || (choice === 'confirm' && !isFirstPage)) return;
    if (['confirm', 'left', 'right', 'up', 'down'].includes(choice)) isFirstPage = !isFirstPage;
  }
}

function drawRulesAndKeys({ terminal: { screen }, customKeys }: SessionIo): void {
  const { letters, pause, quit, restart } = getKeyNames(customKeys);
  drawStyledText(screen, 2, [
    ['════►', GREEN_SNAKE.color],
    [' you   ', STYLE.text],
    ['♦ ', FOOD_STYLES.gem],
    [' gem   ', STYLE.text],
    ['♦ ', FOOD_STYLES.apple],
    [' apple   ', STYLE.text],
    [BONUS.glyph.repeat(2), BONUS.style],
    [' bonus   ', STYLE.text],
    ['▒▒', STYLE.wall],
    [' wall   ', STYLE.text],
    [GHOST.sample, GHOST.color],
    [' ghost', STYLE.text],
  ]);
  RULES.forEach((rule, index) => drawText(screen, 4 + index, LEFT_COLUMN, rule, STYLE.strong));
  drawDefinitions(screen, 9, 20, [
    [`Arrows, ${letters}`, `steer, and move in menus${customKeys ? '' : '; so do HJKL and 8426'}`],
    [pause === 'P' ? 'P, Space' : pause, 'pause and resume'],
    [restart, 'restart; in a game with no par, pause first'],
    ['', 'after the replay of a gem game, race it'],
    ['Enter', 'choose; after a game, play the next one'],
    ...(/[.+-]/.test(customKeys ?? '')
      ? []
      : [['.  +  -', 'in a replay: one step, faster, slower'] as const]),
    ['Esc', 'leave the game or the page'],
    ...(quit === 'Q' ? [[quit, 'quit; while the snake moves, press it twice'] as const] : []),
    ['Ctrl-C', 'quit at once'],
    ['Ctrl-L', 'repaint the screen'],
  ]);
  drawText(
    screen,
    20,
    LEFT_COLUMN,
    'Every game and setting has a flag too: see --help.',
    STYLE.text,
  );
}

function drawDefinitions(
  screen: Screen,
  top: number,
  termWidth: number,
  definitions: readonly Definition[],
): void {
  definitions.forEach(([term, description], index) => {
    drawText(screen, top + index, LEFT_COLUMN, term, STYLE.key);
    drawText(screen, top + index, LEFT_COLUMN + termWidth, description, STYLE.text);
  });
}
