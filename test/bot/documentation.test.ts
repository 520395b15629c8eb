import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createTestRequiring } from '../support/prerequisites';
import { BIN, createEnvironment, createTempFile, ROOT } from '../support/program';

const testWithPython = createTestRequiring('python3');
const page = readFileSync(join(ROOT, 'docs/bots.md'), 'utf8');
const listCodeBlocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);

/** Runs `commandLine` in a directory that holds the page's `bot.py`, and returns its output. */
function runExample(commandLine) {
  const cwd = dirname(createTempFile(listCodeBlocks('python')[0], 'bot.py'));
  const command = commandLine.replace(
    'snake-tui',
    `${process.execPath} ${BIN} --bot-timeout 600000`,
  );
  return execFileSync('sh', ['-c', command], {
    cwd,
    env: createEnvironment(),
    stdio: 'pipe',
    encoding: 'utf8',
  });
}

testWithPython('the example bot gives the printed result line', () => {
  expect(runExample("snake-tui simulate --bot 'python3 bot.py'")).toBe(listCodeBlocks('jsonl')[1]);
});

testWithPython.each(page.match(/^snake-tui simulate .*/gm))('%s prints results', (commandLine) => {
  expect(runExample(commandLine)).toMatch(/^\{"seed":\d+,"outcome":"(won|lost|drawn)"/);
});

testWithPython.each([
  '--mode apples --size 8x6 --wrap',
  '--mode arcade',
  '--mode campaign',
  '--mode daily --seed 1',
])('the example bot scores with %s', (args) => {
  const output = runExample(`snake-tui simulate --bot 'python3 bot.py' ${args}`);
  expect(JSON.parse(output).score).toBeGreaterThan(0);
});
