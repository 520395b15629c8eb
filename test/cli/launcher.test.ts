import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { engines, version } from '../../package.json';
import { createTempDirectory } from '../support/directories';
import { BIN, createTempFile } from '../support/program';

const [major, minor] = /^>=(\d+)\.(\d+)$/.exec(engines.node).slice(1).map(Number);

function runWithNodeVersion(nodeVersion, bin = BIN) {
  const script = `Object.defineProperty(process.versions, 'node', { value: '${nodeVersion}' });`;
  const args = ['--require', createTempFile(script, 'version.js'), bin, '--version'];
  return spawnSync(process.execPath, args, { encoding: 'utf8' });
}

test.each([
  minor > 0 ? `${major}.${minor - 1}.9` : `${major - 1}.0.0`,
  `${major - 1}.99.0`,
  '8.17.0',
])('Node %s is rejected with a one-line error that names the required version', (nodeVersion) => {
  expect(runWithNodeVersion(nodeVersion)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: `snake-tui: Node.js ${major}.${minor} or later is required; this is ${nodeVersion}\n`,
  });
});

test.each([`${major}.${minor}.0`, `${major + 1}.0.0`])('Node %s is accepted', (nodeVersion) => {
  expect(runWithNodeVersion(nodeVersion)).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('a missing dist/main.js prints a one-line error with the build command', () => {
  const bin = join(createTempDirectory(), 'bin/snake-tui.js');
  cpSync(BIN, bin);
  expect(runWithNodeVersion(process.versions.node, bin)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'snake-tui: dist/main.js is missing; run "npm run build"\n',
  });
});
