import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { DIRECTIONS } from '../../../src/game/direction';
import { CLASSIC_RULES, MODES } from '../../../src/game/modes';
import { MAX_LOGGED_STEPS, CommandLog } from '../../../src/game/command-log';
import { readReplay, recordTo } from '../../../src/store/files/replay-file';
import {
  decodeReplay,
  formatReplay,
  looksLikeReplay,
  parseReplay,
} from '../../../src/store/files/replay-format';
import { startGame } from '../../support/boards';
import { createTempFile } from '../../support/program';
import { simulateReplay } from '../../support/scores';

const GOLDEN_DIRECTORY = join(__dirname, '../../fixtures/replays');
const text = readFileSync(join(GOLDEN_DIRECTORY, 'gems.replay'), 'utf8');
const replay = parseReplay(text);

test.each(readdirSync(GOLDEN_DIRECTORY))(
  'the golden %s still plays to its result',
  async (name) => {
    const golden = await readReplay(join(GOLDEN_DIRECTORY, name));
    expect(await simulateReplay(golden)).toEqual(golden.result);
  },
);

test("any two snakes' commands survive a round trip", async () => {
  const direction = fc.constantFrom(...DIRECTIONS);
  await fc.assert(
    fc.property(fc.array(fc.tuple(direction, direction), { size: 'medium' }), (steps) => {
      const commandLog = new CommandLog();
      for (const commands of steps) commandLog.append(commands);
      const { setup } = startGame({ mode: 'duel' });
      const result = { ...replay.result, steps: steps.length };
      const parsedLog = parseReplay(
        formatReplay({ player: 'ada', setup, commandLog, result }),
      ).commandLog;
      expect(
        steps.map((_, step) => [parsedLog.getCommand(step, 0), parsedLog.getCommand(step, 1)]),
      ).toEqual(steps);
    }),
  );
});

test('line ends, a byte order mark and indentation do not matter', async () => {
  const saved = `\ufeff\r\n${JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n')}`;
  expect(await readReplay(createTempFile(saved))).toEqual(replay);
});

const formatWithSetup = (setup) =>
  formatReplay({ ...replay, setup: { ...replay.setup, ...setup } });
const arcade = formatWithSetup({ rules: MODES.arcade.rules });
const duel = formatWithSetup({ rules: MODES.duel.rules });

test('a replay keeps its own rules, and one of version 1 has the classic ones', () => {
  const rules = { growth: 2, haste: 0.125, bonusEvery: 3, roundSteps: 40, maxRounds: 5 };
  expect(JSON.parse(formatWithSetup({ rules })).version).toBe(2);
  expect(parseReplay(formatWithSetup({ rules })).setup.rules).toEqual(rules);
  expect(parseReplay(readFileSync(join(GOLDEN_DIRECTORY, 'duel.replay'), 'utf8')).setup.rules).toBe(
    CLASSIC_RULES,
  );
});

test.each(readdirSync(GOLDEN_DIRECTORY))('the order of the keys in %s does not matter', (name) => {
  const golden = readFileSync(join(GOLDEN_DIRECTORY, name), 'utf8');
  const keys = golden.match(/\w+(?=":)/g).sort();
  for (const order of [keys, keys.toReversed()]) {
    expect(parseReplay(JSON.stringify(JSON.parse(golden), order))).toEqual(parseReplay(golden));
  }
});

test('a file that only holds a replay is not one', () => {
  expect(looksLikeReplay(`{"favourite": ${text}}`)).toBe(false);
});

test.each([
  ['an empty file', '', 'not a snake-tui replay'],
  ['a truncated file', text.slice(0, -30), 'cut short'],
  ['an edited score', text.replace('"score": ', '"score": 9'), 'checksum'],
  ['edited commands', text.replace(/("commands": \[\s*")./, '$1L'), 'checksum'],
  ['an impossible speed', text.replace('"speed": ', '"speed": 9'), 'setup.speed is not valid'],
  ['edited rules', arcade.replace('"growth": 3', '"growth": 2'), 'checksum'],
  ['no growth', arcade.replace('"growth": 3', '"growth": 0'), 'rules.growth is not valid'],
  ['slowing down', arcade.replace('"haste": ', '"haste": -'), 'rules.haste is not valid'],
  ['a round of no steps', duel.replace(': 600', ': 0'), 'rules.roundSteps is not valid'],
  ['an unknown rule', duel.replace('maxRounds', 'gravity'), 'rules.gravity is not valid'],
  ['a newer version', text.replace('"version": 1', '"version": 3'), 'newer snake-tui'],
  ['too many steps', text.replace(/"steps": \d+/, '"steps": 2000001'), 'at most 2000000 steps'],
  ['an oversized file', text + ' '.repeat(8 * 2 ** 20), 'at most 8 MB'],
  [
    'a board that is too small',
    formatWithSetup({ size: { width: 2, height: 2 } }),
    'setup is not valid',
  ],
  ['a missing level', formatWithSetup({ firstStage: 3 }), 'setup is not valid'],
  [
    'commands that stop early',
    formatReplay({ ...replay, result: { ...replay.result, steps: 9999 } }),
    'but result.steps is 9999',
  ],
])('%s is rejected', async (_, content, reason) => {
  await expect(readReplay(createTempFile(content))).rejects.toThrow(reason);
});

test('a game with too many steps is rejected, never truncated', () => {
  const commandLog = Object.assign(new CommandLog(), { steps: MAX_LOGGED_STEPS + 1 });
  expect(() => formatReplay({ ...replay, commandLog })).toThrow('at most 2000000 steps');
});

test('recording replaces a replay, and no other file', async () => {
  const [old, otherPath] = [createTempFile(text), createTempFile('my essay')];
  await recordTo(old, { ...replay, player: 'bob' });
  expect((await readReplay(old)).player).toBe('bob');
  expect(readdirSync(join(old, '..'))).toHaveLength(1);
  await expect(recordTo(otherPath, replay)).rejects.toThrow('not a replay');
  expect(readFileSync(otherPath, 'utf8')).toBe('my essay');
});

test('recording follows a link, and rejects a directory name', async () => {
  const old = createTempFile(text);
  symlinkSync(old, `${old}.link`);
  await recordTo(`${old}.link`, { ...replay, player: 'bob' });
  expect((await readReplay(old)).player).toBe('bob');
  await expect(recordTo(`${old}.new/`, replay)).rejects.toThrow('names a directory');
});

test('a replay with many turns is decoded in several slices', () => {
  const commandLog = new CommandLog();
  while (commandLog.steps < 50_000) commandLog.append([commandLog.steps % 2 ? 'down' : 'right']);
  const result = { ...replay.result, steps: commandLog.steps };
  const slices = [...decodeReplay(formatReplay({ ...replay, commandLog, result }))];
  expect(slices.length).toBeGreaterThan(3);
});
