import * as moveModule from '../../src/game/move';
import * as rulesModule from '../../src/game/rules';
import { runHeadless, endWhenStuck } from '../../src/play/headless';
import { GREEN_SNAKE } from '../../src/render/theme';
import { runGameLoop } from '../../src/play/loop';
import { playGames } from '../../src/scenes/play';
import { GLYPHS } from '../../src/screen/cp437';
import { Screen, WHOLE_PAGE } from '../../src/screen/screen';
import { parseGame } from '../support/boards';
import { startScene } from '../support/scene';
import { runToCompletion } from '../../src/common/scheduler';

afterEach(() => jest.restoreAllMocks());

function logCalls(log, object, method, formatCall = () => method) {
  const original = object[method];
  jest.spyOn(object, method).mockImplementation(function (...args) {
    log.push(formatCall(...args));
    return original.apply(this, args);
  });
}

test('the loop clears, draws food and snakes through the BIOS, presents, waits, moves and applies rules', async () => {
  const log = [];
  const screen = new Screen();
  logCalls(log, screen, 'scrollUp', (lines, _, window) => `06h ${lines} ${window === WHOLE_PAGE}`);
  logCalls(log, screen, 'setCursor', () => '02h');
  logCalls(log, screen, 'writeChar', (code) => `09h ${GLYPHS[code]}`);
  logCalls(log, moveModule, 'moveSnakes');
  logCalls(log, rulesModule, 'applyRules');
  const view = {
    screen,
    getRenderState: (game) => game,
    getSnakeStyle: () => GREEN_SNAKE,
    getHeadDirection: () => 'right',
    present: () => log.push('show'),
  };
  const game = parseGame('o>*');
  const poll = () => game.roundOutcome ?? (log.push('wait'), ['right']);

  expect(
    runToCompletion(runGameLoop(game, { getStaleViews: () => [view], poll, finishStep() {} })),
  ).toBe('won');

  const writeIndexes = log.flatMap((entry, index) => (entry.startsWith('09h') ? [index] : []));
  expect(writeIndexes.filter((index) => log[index - 1] !== '02h')).toEqual([]);
  expect(log.filter((entry) => entry !== '02h' && entry !== '09h ▓')).toEqual([
    ...[
      '06h 0 true',
      '09h ♦',
      '09h  ',
      '09h ═',
      '09h ═',
      '09h ►',
      'show',
      'wait',
      'moveSnakes',
      'applyRules',
    ],
    ...['06h 0 true', '09h ═', '09h ═', '09h ═', '09h ═', '09h ►', 'show'],
  ]);
});

test('the loop reads a key only after keyAvailable', async () => {
  const log = [];
  const scene = startScene((session) => playGames(session, { mode: 'gems' }));
  logCalls(log, scene.session.terminal.keyboard, 'keyAvailable', () => '01h');
  logCalls(log, scene.session.terminal.keyboard, 'readAvailableKey', () => '00h');
  await scene.type('d');
  expect(log.join(' ')).toMatch(/^(01h )+00h( 01h)+$/);
});

test('a game that makes no progress ends as stuck', async () => {
  expect(
    runToCompletion(runHeadless(parseGame('oo>. ...*', { wrap: true }), [], endWhenStuck)),
  ).toBe('stuck');
});
