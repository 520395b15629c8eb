import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { parseReplay, formatReplay } from '../../src/store/files/replay-format';
import { createTempDirectory } from '../support/directories';
import { BIN, createEnvironment, createTempFile, runCommand, readScores } from '../support/program';
import { createScore, formatJsonLines } from '../support/scores';

const parseJsonLines = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

test.each([
  ['--speed 0', /--speed .* 1 to 60, not "0"/],
  ['--speed 61', /1 to 60/],
  ['-s 1.5', /whole number/],
  ['-s 1e1', /whole number/],
  ['--speed', /--speed/],
  ['--gems -1', /--gems .* not "-1"/],
  ['--gems 834', /834 .* at most 833/],
  ['--size 8x6 --gems 46', /at most 45/],
  ['--size 79x22', /8x6 to 78x44/],
  ['--size 30x30 --ascii', /half blocks/],
  ['--mode worm', /gems, apples, .* not "worm"/],
  ['--mode arena', /serve/],
  ['--mode daily --seed 1', /cannot honour --seed/],
  ['--mode campaign --gems 3', /cannot honour --gems; it takes --speed, --seed/],
  ['--level meadow --size 20x20', /not both/],
  ['--level nowhere', /"nowhere"[^]*Meadow/],
  ['arcade --mode duel', /command is arcade and --mode is duel/],
  ['arcade fast', /arcade takes only options, not "fast"/],
  ['daily --date 2999-01-01', /--date must be YYYY-MM-DD, from 1970-01-01 to .* not "2999-01-01"/],
  ['daily --date 2026-02-30', /--date must be/],
  ['daily --date yesterday', /--date must be/],
  ['gems --date 2026-01-01', /cannot honour --date/],
  ['--turbo', /--turbo[^]*--speed/],
  ['play', /unknown command "play".*scores/],
  ['scores --speed 5', /--speed is a game option/],
  ['scores extra', /too many arguments/],
  ['simulate --games 0', /--games/],
  ['serve --port 70000', /0 to 65535/],
  ['--mode \x1b[31m', /not "\\u001b\[31m"/],
])('%j is a usage error', (args, expectedMessage) => {
  const { status, stdout, stderr } = runCommand(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(expectedMessage);
  expect(stderr).toMatch(/^snake-tui: .*\n(.*\n)?$/);
});

test('without a terminal, a game prints a one-line error and exits with status 1', () => {
  const { status, stdout, stderr } = runCommand('--speed 5');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^snake-tui: a terminal is needed.*\n$/);
});

test('--help prints examples, and --version prints the version', () => {
  expect(runCommand('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Examples:'),
  });
  expect(runCommand('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('scores prints each leaderboard in rank order, as text or JSON', () => {
  const directory = createTempDirectory();
  expect([runCommand('scores', directory).stdout, readScores(directory)]).toEqual([
    'No scores yet.\n',
    [],
  ]);
  const scores = [
    createScore({ wrap: true }),
    createScore(),
    createScore({ name: 'José', score: 90 }),
  ];
  writeFileSync(join(directory, 'scores.jsonl'), formatJsonLines(scores));
  expect(runCommand('scores', directory).stdout).toMatch(
    /\(2 games\)[^]*1 +90 .*José\n +2 +50[^]*wrap/,
  );
  expect(runCommand('scores --ascii', directory).stdout).toContain('Jose');
  expect(readScores(directory)).toMatchObject(scores.reverse());
});

test('by default, scores are in the data directory of the platform', () => {
  const env = createEnvironment({ XDG_DATA_HOME: createTempDirectory() });
  const directory =
    process.platform === 'darwin' ? `${env.HOME}/Library/Application Support` : env.XDG_DATA_HOME;
  cpSync(
    createTempFile(formatJsonLines([createScore()])),
    join(directory, 'snake-tui/scores.jsonl'),
  );
  expect(String(spawnSync(process.execPath, [BIN, 'scores'], { env }).stdout)).toContain('ada');
});

test('simulate increments the seed, prints a summary to stderr and saves no score', () => {
  const directory = createTempDirectory();
  const result = runCommand('simulate --seed 7 --games 3 --gems 4', directory);
  const expectedResult = { outcome: 'won', score: 40, length: 7, steps: expect.any(Number) };
  expect(parseJsonLines(result)).toMatchObject(
    [7, 8, 9].map((seed) => ({ seed, ...expectedResult })),
  );
  expect(parseJsonLines(runCommand('simulate --seed 9 --gems 4'))).toEqual(
    parseJsonLines(result).slice(2),
  );
  expect(result.stderr).toMatch(/^3 games: 3 won/);
  expect(readScores(directory)).toEqual([]);
});

test('simulate reports an unwinnable level as stuck', () => {
  const levelWithTwoDeadEnds = createTempFile('*#....#*\n.#..@.#.\n........');
  expect(parseJsonLines(runCommand(['simulate', '--level', levelWithTwoDeadEnds]))[0].outcome).toBe(
    'stuck',
  );
});

test('simulate reports a duel in which every round is tied as drawn', () => {
  expect(
    parseJsonLines(runCommand('simulate --mode duel --size 8x6 --gems 42 --skill easy'))[0].outcome,
  ).toBe('drawn');
});

test('a replay does not need its level file, and --verify fails on a mismatched result', () => {
  const [level, path] = [createTempFile('..@.*.\n*.....'), join(createTempDirectory(), 'game')];
  const { stdout } = runCommand(['simulate', '--level', level, '--record', path]);
  writeFileSync(level, '');
  expect(runCommand(['replay', path, '--verify'])).toMatchObject({ status: 0, stdout });

  const replay = parseReplay(readFileSync(path, 'utf8'));
  writeFileSync(path, formatReplay({ ...replay, result: { ...replay.result, score: 990 } }));
  const { status, stderr } = runCommand(['replay', path, '--verify']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('differs')]);
});

test('--record rejects an existing non-replay file before the game starts', () => {
  const { status, stderr } = runCommand(['--record', createTempFile('my essay')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('is not a replay')]);
});

test.each([
  ['help', 'Examples:'],
  ['help arcade', 'Examples:'],
  ['help scores', '--json'],
  ['scores --mode duel', 'duels are not ranked'],
])('%s prints %s', (args, expected) => {
  expect(runCommand(args)).toMatchObject({ status: 0, stdout: expect.stringContaining(expected) });
});
