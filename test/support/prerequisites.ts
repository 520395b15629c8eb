import { spawnSync } from 'node:child_process';

export const NSNAKE_LEVELS = '/usr/share/games/nsnake/levels';

/** Returns `test`, or `test.skip` with a warning if `program` is missing outside CI. */
export function createTestRequiring(program, isInstalled = !spawnSync(program, ['-V']).error) {
  if (isInstalled || process.env.CI) return test;
  console.warn(`Skipping the tests that need ${program}, which is not installed.`);
  return test.skip;
}
