import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { BIN, createEnvironment, createTempFile, runCommand } from '../support/program';
import {
  CIRCLE,
  createBotCommand,
  createLoggingBot,
  createProcessTree,
  LONG_TIMEOUT_ARGS,
} from './support';

const runSimulation = (command, ...args) =>
  runCommand(['simulate', '--bot', command, ...LONG_TIMEOUT_ARGS, ...args]);
const parseResult = ({ stdout }) => JSON.parse(stdout);

function startSimulation(command, args = [], nodeArgs = []) {
  const allArgs = [...nodeArgs, BIN, 'simulate', '--bot', command, ...LONG_TIMEOUT_ARGS, ...args];
  const child = spawn(process.execPath, allArgs, { env: createEnvironment() });
  return { child, exited: once(child, 'exit').then(([status, signal]) => signal ?? status) };
}

describe('a working bot', () => {
  test('is started once, and gets numbered games', () => {
    const bot = createLoggingBot();
    const { stderr } = runSimulation(`echo started >&2; ${bot.command}`, '--games', '3');
    expect(stderr.match(/^started$/gm)).toHaveLength(1);
    const firstStates = bot.readStates().filter(({ step }) => step === 0);
    expect(firstStates.map(({ game }) => game)).toEqual([1, 2, 3]);
  });

  test('has result lines with the same fields as the autopilot', () => {
    const result = parseResult(runSimulation(createLoggingBot().command));
    expect(Object.keys(result)).toEqual(Object.keys(parseResult(runCommand('simulate'))));
  });

  test('sees the end of its input', () => {
    const { stderr } = runSimulation('while read state; do echo up; done; echo finished >&2');
    expect(stderr).toMatch(/^finished\n1 game/);
  });

  test('may exit after its last answer', () => {
    expect(runSimulation('for n in 1 2 3 4 5 6; do read state; echo up; done').status).toBe(0);
  });

  test.each(['campaign', 'duel'])('has a %s replay that verifies and omits the command', (mode) => {
    const path = join(createTempDirectory(), 'bot.replay');
    const run = runSimulation(
      createBotCommand('writeAnswer("left")'),
      '--mode',
      mode,
      '--record',
      path,
    );
    const verification = runCommand(['replay', path, '--verify']);
    expect(verification.status).toBe(0);
    expect(verification.stdout).toBe(run.stdout);
    const replayText = readFileSync(path, 'utf8');
    expect(JSON.parse(replayText).player).toBe('Bot');
    expect(replayText).not.toContain('bot.cjs');
  });

  test('is the first snake in a duel, and a second --bot is its rival', () => {
    const [first, second] = [createLoggingBot(CIRCLE), createLoggingBot()];
    const run = runSimulation(first.command, '--mode', 'duel', '--bot', second.command);
    expect(parseResult(run).outcome).toBe('won');
    expect(first.readStates()[0].you.heading).toBe('right');
    expect(second.readStates()[5].rivals).toEqual([first.readStates()[5].you]);
  });

  test('plays against --skill', () => {
    const [easyStates, hardStates] = ['easy', 'hard'].map((skill) => {
      const bot = createLoggingBot();
      runSimulation(bot.command, '--mode', 'duel', '--skill', skill);
      return bot.readStates();
    });
    expect(easyStates).not.toEqual(hardStates);
  });
});

describe('a bot that circles', () => {
  test.each(['gems', 'apples', 'arcade', 'campaign', 'daily'])('is stuck in %s', (mode) => {
    const run = runSimulation(createBotCommand(CIRCLE), '--mode', mode, '--seed', '1');
    expect(parseResult(run).outcome).toBe('stuck');
  });

  test('is stuck at the documented limit on a wrapping board', () => {
    const run = runSimulation(createLoggingBot().command, '--wrap', '--gems', '1', '--seed', '4');
    expect(parseResult(run)).toMatchObject({ outcome: 'stuck', steps: 9601 });
  });

  test('draws a duel with itself at the documented limit', () => {
    const command = createBotCommand(CIRCLE);
    const run = runSimulation(command, '--mode', 'duel', '--wrap', '--bot', command);
    expect(parseResult(run)).toMatchObject({ outcome: 'drawn', steps: 5400 });
  });
});

describe('a broken bot', () => {
  test.each([
    ['exec 2>&-; ./missing', 'step 0: could not be started: the shell exited with status 127'],
    ['read state; echo up; read state; exit 3', 'step 1: exited with status 3'],
    ['read state; echo up', 'step 1: exited with status 0'],
    ['sleep 300 & exit 4', 'step 0: exited with status 4'],
    ['kill -TERM $$', 'step 0: was killed by SIGTERM'],
    ['echo north; sleep 300', 'step 0: answered "north"; expected up, down, left or right'],
    ['yes up', 'step 0: wrote an extra line, "up"'],
    ['cat /dev/zero', 'step 0: wrote over 1024 characters with no line end'],
  ])('%s ends the run with one line', (command, cause) => {
    const { status, stderr } = runSimulation(command);
    expect(status).toBe(1);
    expect(stderr).toContain(`snake-tui: bot "${command}", game 1, ${cause}`);
    expect(stderr.split('\n')).toHaveLength(2);
  });

  test('is timed out by --bot-timeout', () => {
    const { stderr } = runCommand(['simulate', '--bot', 'sleep 300', '--bot-timeout', '20']);
    expect(stderr).toContain('did not answer within 5020 ms; flush its output');
  });

  test('is identified by its number in a duel of two bots', () => {
    const { stderr } = runSimulation(createBotCommand(CIRCLE), '--mode', 'duel', '--bot', 'exit 3');
    expect(stderr).toContain('bot 2 "exit 3"');
  });
});

describe('no process is left', () => {
  test.each([
    ['a complete run', 'while read state; do echo up; done'],
    ['a bot that ignores the end of its input', 'while read state; do echo up; done; sleep 300'],
    ['an invalid answer', 'echo north; sleep 300'],
  ])('after %s', async (_, command) => {
    const tree = createProcessTree(command);
    await startSimulation(tree.command).exited;
    await tree.waitForState('exited');
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('after %s', async (signal) => {
    const tree = createProcessTree('sleep 300');
    const { child, exited } = startSimulation(tree.command);
    await tree.readPids();
    child.kill(signal);
    expect(await exited).toBe(signal);
    await tree.waitForState('exited');
  });

  test('after the reader of standard output closes it', async () => {
    const tree = createProcessTree('while read state; do echo up; done; sleep 300');
    const { child, exited } = startSimulation(tree.command, ['--games', '1000000']);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await exited).toBe(0);
    await tree.waitForState('exited');
  });

  test('after an uncaught exception', async () => {
    const script = createTempFile(
      'process.on("SIGURG", () => { throw new Error("injected"); })',
      'fault.js',
    );
    const tree = createProcessTree('sleep 300');
    const { child, exited } = startSimulation(tree.command, [], ['--require', script]);
    await tree.readPids();
    child.kill('SIGURG');
    expect(await exited).toBe(1);
    await tree.waitForState('exited');
  });
});
