import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const directories = [];

export function createTempDirectory() {
  directories.push(mkdtempSync(join(tmpdir(), 'snake-tui-')));
  return directories.at(-1);
}

export function removeTempDirectories() {
  for (const directory of directories.splice(0))
    rmSync(directory, { recursive: true, force: true });
}
