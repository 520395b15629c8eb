import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { utils } from 'ssh2';
import { CommandLog, MAX_LOGGED_STEPS } from '../../src/game/command-log';
import { getKeyFingerprint } from '../../src/server/host-key';
import { formatReplay } from '../../src/store/files/replay-format';
import { getOwnerId } from '../../src/store/saved-games';
import { startGame } from '../support/boards';
import { createTempDirectory } from '../support/directories';
import { createTempFile, launchGame, runCommand, startServer } from '../support/program';
import { runSshCommand, generateKey, startScoredGame, openSshTerminal } from '../support/ssh';
import { createSnapshot, openTestStore, saveGame } from '../support/store';
import { waitUntil } from '../support/wait';
import {
  createDirectoryWithScores,
  getPercentile,
  createProbe,
  reportFigure,
  formatNumber,
  measureDuration,
  measureCpu,
} from './measure';
import { measureTimeToText } from './start-up';

function runOrThrow(args, directory) {
  const { status, stderr } = runCommand(args, directory);
  if (status !== 0) throw new Error(stderr);
}

/** Fast-forwards the autopilot to `length`, and then measures five seconds at speed 60. */
async function benchmarkBoard(name, args, length) {
  const { options, read } = createProbe();
  const game = launchGame(`--autopilot --speed 60 ${args}`, options);
  const readLength = () => Number(/Length (\d+)/.exec(game.rows[0])?.[1]);
  await waitUntil(readLength);
  game.type('++++');
  await waitUntil(() => readLength() >= length);
  game.type('----');
  await read(game);
  const sent = Buffer.byteLength(game.bytes);
  const { cpu } = await measureCpu(game.child.pid, 5);
  const bytes = (Buffer.byteLength(game.bytes) - sent) / 300;
  const late = getPercentile((await read(game)).lateness, 0.99);
  if (/YOU WIN|GAME OVER/.test(game.text)) throw new Error(`${name} ended too soon`);
  game.child.kill('SIGKILL');
  reportFigure(
    name,
    `${formatNumber(cpu / 60)} ms and ${formatNumber(bytes)} B a step; p99 ${formatNumber(late)} ms late`,
  );
}

async function benchmarkScores(count) {
  const directory = createDirectoryWithScores(count);
  const reportDuration = (label, time) =>
    reportFigure(`${count} scores: ${label}`, `${formatNumber(time)} ms`);
  // The first command imports the scores.
  runOrThrow('scores', directory);
  const title = launchGame('', { directory });
  await title.waitForText('Playing as');
  while (!title.text.includes('► Scores')) {
    title.type('w');
    await setTimeout(100);
  }
  title.type('\r');
  reportDuration(
    'the Scores page, first opened',
    await measureDuration(() => title.waitForText('HIGH SCORES')),
  );
  title.child.kill('SIGKILL');

  const { options, read } = createProbe();
  const server = await startServer('', { directory, ...options });
  await runSshCommand(server.port, 'scores');
  await startScoredGame(server.port);
  reportDuration(
    'ssh scores --json',
    await measureDuration(() => runSshCommand(server.port, 'scores --json')),
  );
  await setTimeout(500);
  reportFigure(
    `${count} scores: live memory of serve`,
    `${formatNumber((await read(server)).live)} MiB`,
  );
}

async function benchmarkSavedGame(steps) {
  const { games, savedGames } = openTestStore();
  const game = createSnapshot({ outcome: 'quit', steps });
  const saveMs = await measureDuration(() => games.saveGame(game));
  const listMs = await measureDuration(() => savedGames.list(game.ownerId));
  const resumeMs = await measureDuration(() => savedGames.resume(game));
  const checkpointMs = await measureDuration(() =>
    games.saveCheckpoint({ ...game, generation: 1 }),
  );
  const label = `Saved game of ${steps} steps`;
  reportFigure(
    label,
    `saved in ${formatNumber(saveMs)} ms, listed in ${formatNumber(listMs)}, resumed in ${formatNumber(resumeMs)}`,
  );
  reportFigure(`${label}: a checkpoint`, `${formatNumber(checkpointMs)} ms`);
}

/** Times the command to the first board, and Ctrl-C to the exit, locally and over SSH. */
async function benchmarkResume(steps) {
  const directory = createTempDirectory();
  const privateKey = generateKey();
  const key = getKeyFingerprint(utils.parseKey(privateKey).getPublicSSH());
  const store = openTestStore(directory);
  for (const owner of ['local', key]) {
    const replay = createZigzagReplay(steps);
    await saveGame(store, replay.result, { ownerId: getOwnerId(owner), replay });
  }
  const { options, read } = createProbe();
  const server = await startServer('', { directory, ...options });
  await startScoredGame(server.port);
  await read(server);
  for (const [name, startResume] of [
    ['locally', () => launchGame('resume', { directory })],
    ['over SSH', () => openSshTerminal(server.port, 'resume', { privateKey })],
  ]) {
    let game;
    const resumeMs = await measureDuration(async () =>
      (game = await startResume()).waitForText('Press an arrow key'),
    );
    const exitMs = await measureDuration(() => (game.type('\x03'), game.exited));
    reportFigure(
      `Resuming ${steps} steps ${name}`,
      `${formatNumber(resumeMs)} ms; left in ${formatNumber(exitMs)} ms`,
    );
  }
  const { lateness } = await read(server);
  reportFigure(
    `Resuming ${steps} steps: a bystander`,
    `at most ${formatNumber(Math.max(0, ...lateness))} ms late`,
  );
}

async function benchmarkRace(name, args) {
  const path = join(createTempDirectory(), 'run');
  runOrThrow(['simulate', ...args.split(' '), '--record', path]);
  const first = await measureTimeToText(/quit/, () => launchGame(['replay', path, '--race']));
  const par = await measureTimeToText(/Par/, () => launchGame(['replay', path, '--race']));
  reportFigure(
    `A race on ${name}`,
    `first frame in ${formatNumber(first)} ms, par in ${formatNumber(par)}`,
  );
}

/** Turns at every step on a wrapping board, which maximizes the file size. */
function createZigzagReplay(steps) {
  const rows = ['..@.....', '*.......', ...Array(6).fill('........')];
  const { setup } = startGame({ level: { name: 'Stairs', rows }, wrap: true });
  const commandLog = new CommandLog();
  while (commandLog.steps < steps) commandLog.append([commandLog.steps % 2 ? 'down' : 'right']);
  const result = { outcome: 'quit', score: 0, steps, length: 3 };
  return { player: 'ada', setup, commandLog, result };
}

async function benchmarkReplay(steps) {
  const path = createTempFile(formatReplay(createZigzagReplay(steps)));
  const verify = await measureDuration(() => runOrThrow(['replay', path, '--verify']));
  const shown = await measureTimeToText(/quit/, () => launchGame(['replay', path]));
  const name = `Replay of ${steps} steps, ${formatNumber(statSync(path).size / 1000)} kB`;
  reportFigure(
    name,
    `verified in ${formatNumber(verify)} ms; first frame in ${formatNumber(shown)} ms`,
  );
}

export async function benchmarkSizes() {
  await benchmarkBoard('38x22, a short snake', '--mode apples', 3);
  await benchmarkBoard('38x22, 800 gems', '--gems 800', 3);
  await benchmarkBoard('78x44, a short snake', '--mode apples --size 78x44', 3);
  await benchmarkBoard('78x44, nearly full', '--gems 3429 --size 78x44', 3000);
  for (const count of [10, 100_000]) await benchmarkScores(count);
  for (const steps of [2000, MAX_LOGGED_STEPS]) await benchmarkReplay(steps);
  for (const steps of [2000, MAX_LOGGED_STEPS]) await benchmarkSavedGame(steps);
  for (const steps of [2000, 200_000, MAX_LOGGED_STEPS]) await benchmarkResume(steps);
  await benchmarkRace('the default board', '--seed 77');
  await benchmarkRace('78x44 with 100 gems', '--seed 77 --size 78x44 --gems 100');
}
