import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../../support/directories';
import { readScores, runCommand, startServer } from '../../support/program';
import { listFiles } from '../../support/scores';
import { startScoredGame } from '../../support/ssh';
import {
  copyFixture,
  listAllScores,
  listSavedIds,
  openTestStore,
  saveGame,
} from '../../support/store';
import { startWorker } from '../support/processes';

test("a backup of a running server's data works as a data directory", async () => {
  const directory = copyFixture('1.1.0');
  const server = await startServer('', { directory });
  const player = await startScoredGame(server.port, { username: 'newcomer' });
  player.type('\x03');
  await player.exited;
  const destination = join(createTempDirectory(), 'new', 'backup');
  expect(runCommand(['backup', destination], directory).status).toBe(0);

  expect(readScores(destination)).toHaveLength(17);
  expect(readScores(destination)).toEqual(readScores(directory));
  for (const file of ['snake-tui.db', 'host-key'])
    expect(statSync(join(destination, file)).mode & 0o777).toBe(0o600);
  const backup = openTestStore(destination);
  expect(listSavedIds(backup)).toHaveLength(3);
  expect(backup.levels.listNames()).toEqual(['yard']);
  expect(backup.names.isBanned('mallory')).toBe(true);
  const { log } = await startServer('', { directory: destination });
  expect(log).toContain(/Host key: \S+/.exec(server.log)[0]);
});

test('a backup made during writes has exactly the replays that its rows refer to', async () => {
  const directory = createTempDirectory();
  const store = openTestStore(directory);
  await saveGame(store, { name: 'bob' });
  const worker = await startWorker('write', directory, 'eve');
  worker.child.stdin.write('\n');
  const destinations = Array.from({ length: 10 }, createTempDirectory);
  for (const destination of destinations) store.backUp(destination);
  expect(await worker.exited).toBe(0);
  for (const destination of destinations) {
    const paths = listAllScores(openTestStore(destination)).flatMap(({ replay }) =>
      replay ? join(destination, replay) : [],
    );
    expect(listFiles(join(destination, 'replays')).sort()).toEqual(paths.sort());
  }
});

test('a destination that is not empty is refused, and unchanged', () => {
  const [directory, destination] = [copyFixture('1.1.0'), createTempDirectory()];
  writeFileSync(join(destination, 'snake-tui.db'), 'earlier');
  for (const path of [destination, directory]) {
    const { status, stderr } = runCommand(['backup', path], directory);
    expect(stderr).toContain('it is not empty');
    expect(status).toBe(2);
  }
  expect(readFileSync(join(destination, 'snake-tui.db'), 'utf8')).toBe('earlier');
  expect(readdirSync(destination)).toEqual(['snake-tui.db']);
});

test('a data directory with no data is refused', () => {
  const destination = join(createTempDirectory(), 'backup');
  expect(runCommand(['backup', destination]).stderr).toContain('holds no data');
  expect(existsSync(destination)).toBe(false);
});

test('a backup that fails leaves nothing behind', () => {
  const [directory, parent] = [copyFixture('1.1.0'), createTempDirectory()];
  symlinkSync('loop', join(directory, 'levels', 'loop'));
  expect(runCommand(['backup', join(parent, 'backup')], directory).stderr).toContain(
    'cannot back up',
  );
  expect(readdirSync(parent)).toEqual([]);
});
