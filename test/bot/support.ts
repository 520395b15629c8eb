import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { createTempFile } from '../support/program';
import { waitUntil } from '../support/wait';

/** No answer in a test comes near this timeout, however slow the machine. */
export const LONG_TIMEOUT_ARGS = ['--bot-timeout', '600000'];

/** Returns the command of a bot that runs `body` for each `state`, with `writeAnswer` in scope. */
export function createBotCommand(body) {
  const source = `
    const fs = require('fs');
    const writeAnswer = (text) => fs.writeSync(1, text + '\\n');
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const state = JSON.parse(line);
      ${body};
    });`;
  return `${process.execPath} ${createTempFile(source, 'bot.cjs')}`;
}

/** Returns a bot that appends each line to a file before it runs `body`. */
export function createLoggingBot(body = 'writeAnswer(state.you.heading)') {
  const path = createTempFile('', 'states.jsonl');
  const readLines = () => readFileSync(path, 'utf8').split('\n').slice(0, -1);
  return {
    command: createBotCommand(`fs.appendFileSync('${path}', line + '\\n'); ${body}`),
    readStates: () => readLines().map((line) => JSON.parse(line)),
  };
}

/** A bot body that moves in a 2x2 square for ever. */
export const CIRCLE = `writeAnswer({ right: 'down', down: 'left', left: 'up', up: 'right' }[state.you.heading])`;

/** Returns the `ps` state letter of `pid`, or 'exited' for a zombie or a missing process. */
function getProcessState(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' });
  return /^[^Z]/.exec(stdout.trim())?.[0] ?? 'exited';
}

/** Wraps `command` in a shell that has a background child. Both ignore SIGHUP, SIGINT and SIGTERM. */
export function createProcessTree(command) {
  const path = join(createTempDirectory(), 'pids');
  const readPids = async () => {
    await waitUntil(() => existsSync(path) && readFileSync(path, 'utf8').endsWith('\n'));
    return readFileSync(path, 'utf8').trim().split(' ');
  };
  return {
    command: `trap '' HUP INT TERM; sleep 300 & echo $$ $! > ${path}; ${command}`,
    readPids,
    async waitForState(expected) {
      for (const pid of await readPids()) {
        await waitUntil(
          () => getProcessState(pid) === expected,
          () => `process ${pid} to have state ${expected}, not ${getProcessState(pid)}`,
        );
      }
    },
  };
}
