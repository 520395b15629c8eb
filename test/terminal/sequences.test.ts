import {
  areGlyphsWide,
  RESTORE_TERMINAL,
  ENTER_GAME_MODE,
  WIDTH_PROBE,
} from '../../src/terminal/sequences';
import { Emulator } from '../support/emulator';

test.each([
  ['on', true, true],
  ['off', false, true],
  ['on, and cannot be saved', true, false],
])(
  'the wheel sends no arrows in the game, and is restored if it was %s',
  async (_, wasOn, canSaveMode) => {
    const emulator = new Emulator();
    let [isOn, saved] = [wasOn, undefined];
    const actions = {
      h: () => (isOn = true),
      l: () => (isOn = false),
      ...(canSaveMode && { s: () => (saved = isOn), r: () => (isOn = saved) }),
    };
    for (const [final, action] of Object.entries(actions)) {
      emulator.terminal.parser.registerCsiHandler({ prefix: '?', final }, ([mode]) => {
        if (mode === 1007) action();
        return false;
      });
    }
    emulator.write(ENTER_GAME_MODE);
    await emulator.flush();
    expect(isOn).toBe(false);
    emulator.write(RESTORE_TERMINAL);
    await emulator.flush();
    expect(isOn).toBe(wasOn);
  },
);

test.each([1, 2])(
  'the width probe erases its output, and detects glyphs of %i columns',
  async (width) => {
    const emulator = new Emulator();
    const reports = [];
    emulator.terminal.onData((report) => reports.push(report));
    emulator.write(WIDTH_PROBE.replace('│', width === 2 ? '李' : '│'));
    await emulator.flush();
    expect(emulator.text.trim()).toBe('');
    const positions = reports.map((report) =>
      /^\x1b\[(\d+);(\d+)R$/.exec(report).slice(1).map(Number),
    );
    expect(positions.map((position) => areGlyphsWide(...position))).toEqual([width === 2]);
  },
);

test('Ctrl-F3, which has the syntax of a cursor report, is not a probe response', () => {
  expect(areGlyphsWide(1, 5)).toBe(false);
});
