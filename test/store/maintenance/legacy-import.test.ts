import { spawnSync } from 'node:child_process';
import fs, { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from 'node:sqlite';
import { computeChecksum } from '../../../src/common/hash';
import { getOwnProcessId } from '../../../src/store/files/process-id';
import { createTempDirectory } from '../../support/directories';
import { BIN, createTempFile } from '../../support/program';
import { createScore, formatJsonLines, listFiles } from '../../support/scores';
import {
  copyFixture,
  listAllScores,
  listSavedIds,
  LOCAL_OWNER_ID,
  openTestStore,
  saveGame,
} from '../../support/store';

const SETTINGS = { mode: 'gems', speed: 7, size: { width: 38, height: 22 }, wrap: false };

const formatLine = (fields) => formatJsonLines([createScore(fields)]).trim();
const listNames = (store) => listAllScores(store).map(({ name }) => name);
const createScores = (length) =>
  Array.from({ length }, (_, score) => createScore({ name: 'é'.repeat(1 + (score % 30)), score }));

function importDirectory(directory, listener = {}) {
  const warnings = [];
  const store = openTestStore(directory, { onWarning: (text) => warnings.push(text), ...listener });
  return { store, directory, warnings };
}

function importFile(
  content,
  { fileName = 'scores.jsonl', directory = createTempDirectory(), ...listener } = {},
) {
  writeFileSync(
    join(directory, fileName),
    Array.isArray(content) ? formatJsonLines(content) : content,
  );
  return importDirectory(directory, listener);
}

const readRejected = (directory, fileName = 'scores.jsonl') =>
  readFileSync(join(directory, 'not-imported', fileName));

afterEach(() => jest.restoreAllMocks());

describe('scores.jsonl', () => {
  test('every field is imported, each level under the name that it had', () => {
    const fields = { guest: true, par: 7, drawing: 'abcd', seed: 2 ** 32 - 1, gems: 78 * 44 - 1 };
    const scores = ['Yard', 'Lawn'].map((level) => createScore({ ...fields, level, fromLevel: 2 }));
    expect(listAllScores(importFile(scores).store)).toEqual(scores);
  });

  test('control codes are removed from a name', () => {
    expect(listNames(importFile([createScore({ name: 'a\x1b[2J\x9b\nb' })]).store)).toEqual([
      'a[2Jb',
    ]);
  });

  test('a byte order mark, CRLF, blank lines and no final newline are accepted', () => {
    const lines = ['José', 'bob'].map((name) => formatLine({ name }));
    const { store, warnings } = importFile(`\ufeff${lines.join('  \r\n\r\n')}`);
    expect(listNames(store)).toEqual(['José', 'bob']);
    expect(warnings).toEqual([]);
  });

  test('torn, invalid and newer lines move to not-imported/, and affect no other', () => {
    const invalidText = [
      'hello',
      'null',
      '{"version":2,"name":"newer"}',
      formatLine({ name: 'text', score: '90' }),
      formatLine({ name: 'huge', score: 2 ** 31 }),
      formatLine({ name: 'never', date: '2027-13-45' }),
      'x'.repeat(100_000),
      formatLine({ name: 'torn' }).slice(0, -9),
    ].join('\n');
    const content = `${formatLine()}\n${invalidText}\n${formatLine({ name: 'bob' })}\n`;
    const { store, directory, warnings } = importFile(content);
    expect(listNames(store)).toEqual(['ada', 'bob']);
    expect(warnings).toEqual([expect.stringMatching(/^8 lines of scores.jsonl .*not-imported/)]);
    expect(existsSync(join(directory, 'scores.jsonl'))).toBe(false);
    importFile(content, { directory });
    expect(String(readRejected(directory))).toBe(`${invalidText}\n`);
  });

  test.each([
    ['indented', Buffer.from(JSON.stringify(createScore(), null, 2)), /^13 lines/],
    ['UTF-16', Buffer.from(`\ufeff${formatLine({ name: 'José' })}\r\n\r\n`, 'utf16le'), /^1 line /],
  ])('a file that is %s is kept byte for byte, and imported once repaired', (_, bytes, warning) => {
    const { directory, warnings } = importFile(bytes);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    expect(readRejected(directory).subarray(0, -1)).toEqual(bytes);
    expect(listAllScores(importFile([createScore()], { directory }).store)).toEqual([
      createScore(),
    ]);
  });

  test('a file that cannot be read is reported, and stays', () => {
    const directory = createTempDirectory();
    mkdirSync(join(directory, 'scores.jsonl'));
    expect(importDirectory(directory).warnings).toEqual([
      expect.stringMatching(/^cannot import .*scores.jsonl/),
    ]);
    expect(existsSync(join(directory, 'scores.jsonl'))).toBe(true);
  });

  test('a file that cannot be deleted does not prevent later writes', async () => {
    jest.spyOn(fs, 'rmSync').mockImplementation(() => {
      throw new Error('permission denied');
    });
    const { store, directory, warnings } = importFile([createScore()]);
    await saveGame(store, { name: 'bob' });
    expect(warnings).toEqual([expect.stringMatching(/^cannot delete .*permission denied/)]);
    expect(listNames(openTestStore(directory))).toEqual(['ada', 'bob']);
  });

  test('a forget line hides earlier lines of its file, and no later or stored game', () => {
    const { directory } = importFile([createScore({ name: 'jose', score: 90 })]);
    const lines = [
      createScore({ name: 'JOSÉ' }),
      createScore(),
      { forget: 'José' },
      createScore({ name: 'José' }),
    ];
    expect(listNames(importFile(lines, { directory }).store)).toEqual(['jose', 'ada', 'José']);
  });

  test('a later line with the same id replaces a saved game, and never a finished one', () => {
    const [saved, finished] = [{ outcome: 'quit', score: 20, steps: 2 }, { score: 190 }].map(
      createScore,
    );
    const { store } = importFile([saved, finished, saved].map((score) => ({ ...score, id: 'a' })));
    expect(listAllScores(store)).toEqual([finished]);
  });

  test('progress rises to 1, and characters survive the boundaries of batches', () => {
    const scores = createScores(6000).map((score) => ({ ...score, padding: 'x'.repeat(1500) }));
    const fractions = [];
    const { store } = importFile(scores, { onProgress: (_, fraction) => fractions.push(fraction) });
    expect(fractions[0]).toBeLessThan(0.5);
    expect(fractions).toEqual(fractions.toSorted());
    expect(fractions.at(-1)).toBe(1);
    expect(listNames(store).join()).toBe(
      scores
        .map(({ name }) => name)
        .reverse()
        .join(),
    );
  });

  test('a file larger than the heap is imported, with progress on standard error', () => {
    const directory = createTempDirectory();
    const megabyte = `${formatLine({ padding: 'x'.repeat(500_000) })}\n${'y'.repeat(500_000)}\n`;
    for (let count = 0; count < 60; count++)
      appendFileSync(join(directory, 'scores.jsonl'), megabyte);
    const fastClock = createTempFile(
      'let seconds = 0; process.uptime = () => ++seconds;',
      'clock.js',
    );
    const nodeArgs = ['--max-old-space-size=40', '--require', fastClock];
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [...nodeArgs, BIN, '--data-dir', directory, 'scores'],
      { encoding: 'utf8' },
    );
    expect(stdout).toContain('(60 games)');
    expect(stderr).toMatch(/importing scores.jsonl: \d%[^]*importing scores.jsonl: 100%/);
  });

  test('lines that an old server appends during and after the import are imported once', () => {
    const directory = createTempDirectory();
    const appendScore = (name) =>
      appendFileSync(join(directory, 'scores.jsonl'), formatJsonLines([createScore({ name })]));
    const pendingNames = ['during', 'at the end'];
    let callCount = 0;
    // The third report follows the read that found the end of the file.
    const onProgress = () => [1, 3].includes(++callCount) && appendScore(pendingNames.shift());
    importFile([createScore()], { directory, onProgress });
    appendScore('after');
    expect(listNames(openTestStore(directory))).toEqual(['ada', 'during', 'at the end', 'after']);
  });

  test('the file is deleted only after a flushed commit', () => {
    const events = [];
    const { exec } = Database.prototype;
    jest.spyOn(Database.prototype, 'exec').mockImplementation(function (sql) {
      if (sql === 'COMMIT')
        events.push(this.prepare('PRAGMA synchronous').get().synchronous >= 2 ? 'flush' : 'commit');
      exec.call(this, sql);
    });
    jest.spyOn(fs, 'rmSync').mockImplementation(() => events.push('delete'));
    importFile([createScore()]);
    expect(events.slice(-2)).toEqual(['flush', 'delete']);
  });
});

describe('players.jsonl', () => {
  const importPlayers = (content, directory) =>
    importFile(content, { fileName: 'players.jsonl', directory });

  test('the last valid settings and the highest level are imported', () => {
    const text = formatJsonLines([
      { player: 'local', reached: 5, settings: { ...SETTINGS, speed: 3 } },
      { player: 'local', settings: SETTINGS },
      { player: 'local', reached: 2 },
      { player: 'local', summary: { bytes: 1, reached: 99 } },
      { player: 'local', version: 2, reached: 200 },
      { player: 'SHA256:x', reached: 9, settings: { ...SETTINGS, name: 'local' } },
    ]);
    const { store, warnings } = importPlayers(
      `\ufeff${text.replaceAll('\n', '\r\n')}{"version":1,"pl`,
    );
    expect(store.profiles.load('local').getData()).toEqual({
      settings: SETTINGS,
      campaignLevel: 5,
    });
    expect(warnings).toEqual([expect.stringMatching(/^2 lines of players.jsonl/)]);
  });

  test.each([
    ['zqsd', 'zqsd'],
    ['𐐶𐐰𐑅𐐼', '𐐶𐐰𐑅𐐼'],
    ['zqs', undefined],
    ['zqsdx', undefined],
    ['zq\x1bd', undefined],
  ])('the keys %j are imported as %j', (keys, expected) => {
    const { store } = importPlayers([{ player: 'local', settings: { ...SETTINGS, keys } }]);
    expect(store.profiles.load('local').getData().settings.keys).toBe(expected);
  });

  test('ban, unban, ban ends in a ban, which a second import does not restore', async () => {
    const lines = ['bans', 'unbans', 'bans'].map((action) => ({ player: 'host', [action]: 'eve' }));
    const { store, directory } = importPlayers(lines);
    expect(store.names.isBanned('eve')).toBe(true);
    await store.names.unban({ name: 'eve' });
    expect(importPlayers(lines, directory).store.names.isBanned('eve')).toBe(false);
  });
});

describe('kept/', () => {
  const APPLES_ID = 'qxf666buotojqrscpdsn5';
  let directory, path;
  beforeEach(() => {
    directory = copyFixture('1.1.0');
    path = join(directory, 'kept', LOCAL_OWNER_ID, 'apples.kept');
  });

  test('a game is imported at its last whole checkpoint', async () => {
    const first = JSON.parse(readFileSync(path, 'utf8').split('\n')[1]);
    const [score, moves] = [{ ...first.score, steps: 4 }, 'rd'];
    const checksum = computeChecksum(JSON.stringify([score, moves]));
    appendFileSync(path, `\n{"score":{"ve\n${JSON.stringify({ score, moves, checksum })}\r\n{"sco`);
    const { savedGames } = openTestStore(directory);
    const { replay } = await savedGames.resume(savedGames.getLatest(LOCAL_OWNER_ID, 'apples'));
    expect(replay.result.steps).toBe(4);
    expect(replay.commandLog.getCommand(3, 0)).toBe('down');
  });

  test.each([
    ['emptied', () => ''],
    ['truncated', (text) => text.slice(0, -20)],
    ['edited in its moves', (text) => text.replace('"R2"', '"U2"')],
    ['edited in its score', (text) => text.replace('"name":"ada"', '"name":"\xe9ve"')],
  ])('a game that was %s moves to not-imported/, and affects no other', (_, damage) => {
    const bytes = Buffer.from(damage(readFileSync(path, 'latin1')), 'latin1');
    writeFileSync(path, bytes);
    const { store, warnings } = importDirectory(directory);
    expect(warnings).toEqual([expect.stringMatching(/^a damaged saved game .*not-imported/)]);
    expect(readRejected(directory, `${LOCAL_OWNER_ID}-apples.kept`)).toEqual(bytes);
    expect(listSavedIds(store)).toHaveLength(2);
  });

  test('temporary and stray files do not keep the directory in existence', () => {
    writeFileSync(`${path}.x1.tmp`, 'unfinished');
    writeFileSync(join(directory, 'kept', '.DS_Store'), 'stray');
    openTestStore(directory);
    expect(existsSync(join(directory, 'kept'))).toBe(false);
    expect(listFiles(join(directory, 'not-imported'))).toEqual([
      expect.stringMatching(/DS_Store$/),
    ]);
  });

  test('a game that an old process is playing stays in its file', () => {
    const playingPath = path.replace(/kept$/, `abc.${getOwnProcessId()}.playing`);
    fs.renameSync(path, playingPath);
    expect(listSavedIds(openTestStore(directory))).not.toContain(APPLES_ID);
    fs.renameSync(playingPath, path);
    expect(listSavedIds(openTestStore(directory))).toContain(APPLES_ID);
  });
});
