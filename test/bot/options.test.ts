import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runCommand, startServer } from '../support/program';
import { runSshCommand } from '../support/ssh';

test.each([
  ['--bot true --autopilot', 'give --bot or --autopilot, not both'],
  ['simulate --bot true --autopilot', 'give --bot or --autopilot, not both'],
  ['duel --bot true --skill hard', 'give --bot or --skill, not both'],
  ['duel --bot true --bot true', '--bot is given 2 times'],
  ['simulate --bot true --bot true', '--bot is given 2 times'],
  ['simulate --mode duel --bot true --bot true --bot true', '--bot is given 3 times'],
  ['simulate --mode duel --bot true --bot true --skill hard', 'a duel has 2 snakes'],
  ['simulate --mode duel --bot true --skill easy,hard', 'a duel has 2 snakes'],
  ['arena --bot true', '--mode arena cannot honour --bot'],
  ['resume --bot true', '--bot is a game option'],
  ['replay --bot true', '--bot is a game option'],
  ['scores --bot-timeout 5', '--bot-timeout is a game option'],
  ['--bot-timeout 5', '--bot-timeout 5 needs --bot'],
  ['simulate --bot-timeout 5', '--bot-timeout 5 needs --bot'],
  ['--bot true --bot-timeout 0', '--bot-timeout must be a whole number from 1 to 3600000'],
  ['--bot=', '--bot must be a command'],
])('%s is a usage error', (args, message) => {
  const { status, stderr } = runCommand(args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('--bot is refused over SSH', async () => {
  const { port } = await startServer();
  const { status, stderr } = await runSshCommand(port, 'duel --bot true');
  expect(stderr).toContain("unknown option '--bot'");
  expect(status).toBe(2);
});

test('only dist/bot.js loads node:child_process', () => {
  const files = ['bot.js', 'main.js', 'serve.js'].filter((file) =>
    readFileSync(join(ROOT, 'dist', file), 'utf8').includes('require("node:child_process")'),
  );
  expect(files).toEqual(['bot.js']);
});
