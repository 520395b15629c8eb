import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { getDefaultDataDirectory } from '../../src/cli/data-directory';
import { createTempDirectory } from '../support/directories';
import { BIN, createTempFile } from '../support/program';
import { createScore } from '../support/scores';
import { openTestStore } from '../support/store';

const originalPlatform = process.platform;
const setPlatform = (value) => Object.defineProperty(process, 'platform', { value });

afterEach(() => {
  setPlatform(originalPlatform);
  jest.restoreAllMocks();
});

test.each([
  ['linux', { HOME: '/h' }, '/h/.local/share/snake-tui'],
  ['linux', { HOME: '/h', XDG_DATA_HOME: '/x' }, '/x/snake-tui'],
  ['linux', { HOME: '/h', XDG_DATA_HOME: 'x' }, '/h/.local/share/snake-tui'],
  ['linux', { HOME: '', XDG_DATA_HOME: '' }, '/account/.local/share/snake-tui'],
  ['linux', { HOME: '.' }, '/account/.local/share/snake-tui'],
  ['darwin', { HOME: '/h', XDG_DATA_HOME: '/x' }, '/h/Library/Application Support/snake-tui'],
  ['win32', { HOME: '/h', LOCALAPPDATA: '/l' }, '/l/snake-tui/Data'],
  ['win32', { HOME: '/h' }, '/h/AppData/Local/snake-tui/Data'],
])('on %s with %j the default data directory is %s', (platform, env, expectedDirectory) => {
  setPlatform(platform);
  jest.replaceProperty(process, 'env', env);
  jest.spyOn(os, 'homedir').mockReturnValue(env.HOME);
  jest.spyOn(os, 'userInfo').mockReturnValue({ homedir: '/account' });
  expect(getDefaultDataDirectory()).toBe(expectedDirectory);
});

test('without a home directory or user entry, only commands that need the default directory fail', () => {
  const script = `const os = require('node:os');
    os.homedir = os.userInfo = () => { throw new Error('uv_os_homedir returned ENOENT'); };`;
  const nodeArgs = ['--require', createTempFile(script, 'no-home.js'), BIN];
  const runWithoutHome = (...args) =>
    spawnSync(process.execPath, [...nodeArgs, ...args], { env: {} });
  expect(runWithoutHome('--version').status).toBe(0);
  expect(runWithoutHome('scores', '--data-dir', createTempDirectory()).status).toBe(0);
  expect(String(runWithoutHome('scores').stderr)).toMatch(
    /^snake-tui: there is no home .* --data-dir\n$/,
  );
});

test('created directories have mode 0700', async () => {
  const parentDirectory = join(createTempDirectory(), 'share');
  await openTestStore(join(parentDirectory, 'snake-tui')).games.saveGame({
    id: 'a',
    score: createScore(),
    generation: 0,
  });
  for (const path of [parentDirectory, join(parentDirectory, 'snake-tui')]) {
    expect(statSync(path).mode & 0o777).toBe(0o700);
  }
});
