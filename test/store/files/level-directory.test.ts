import fs, { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LEVEL_NAMES } from '../../../src/game/campaign';
import { LevelDirectory } from '../../../src/store/files/level-directory';
import { createTempDirectory } from '../../support/directories';

const VALID_LEVEL = '@..*\n....';
const INVALID_LEVEL = '@..*\n.\t..';

function createLevelDirectory(files) {
  const dataDirectory = createTempDirectory();
  const getPath = (file) => join(dataDirectory, 'levels', file);
  const writeLevel = (file, text) => writeFileSync(getPath(file), text);
  mkdirSync(getPath(''));
  for (const [file, text] of Object.entries(files)) writeLevel(file, text);
  const reports = [];
  return {
    levels: new LevelDirectory(dataDirectory, (line) => reports.push(line)),
    reports,
    writeLevel,
    getPath,
  };
}

test('with no directory there are no levels, and nothing to report', () => {
  const report = jest.fn();
  expect(new LevelDirectory(createTempDirectory(), report).listNames()).toEqual([]);
  expect(report).not.toHaveBeenCalled();
});

test('a level is found by its file name, in any case, in the current directory contents', () => {
  const { levels, writeLevel, getPath } = createLevelDirectory({
    'Office.txt': `name=Other\nstart\n${VALID_LEVEL}\nend`,
  });
  expect(levels.findLevel('OFFICE', false)).toEqual({ name: 'Office', rows: ['@..*', '....'] });
  writeLevel('cafe\u0301', VALID_LEVEL);
  writeLevel('Office.txt', '@.*.\n....');
  expect(levels.listNames()).toEqual(['cafe\u0301', 'Office']);
  expect(levels.findLevel('CAFÉ', false)).toBeDefined();
  expect(levels.findLevel('office', false).rows[0]).toBe('@.*.');
  rmSync(getPath('Office.txt'));
  expect(levels.findLevel('office', false)).toBeUndefined();
});

test('a name is never a path', () => {
  const { levels, writeLevel, getPath } = createLevelDirectory({
    'a.txt': VALID_LEVEL,
    '../outside': VALID_LEVEL,
  });
  mkdirSync(getPath('inner'));
  writeLevel('inner/b', VALID_LEVEL);
  for (const name of ['../outside', 'inner/b', 'inner', './a', 'a.txt', getPath('a.txt'), '']) {
    expect(levels.findLevel(name, false)).toBeUndefined();
  }
});

test('an invalid file is reported once for each version, and hides no other', () => {
  const { levels, reports, writeLevel, getPath } = createLevelDirectory({
    'a.bad': INVALID_LEVEL,
    'a.txt': VALID_LEVEL,
    'b.txt': INVALID_LEVEL,
  });
  symlinkSync('nowhere', getPath('c'));
  expect([levels.listNames(), levels.listNames()]).toEqual([['a'], ['a']]);
  expect(() => levels.findLevel('b', false)).toThrow(/^levels\/b.txt: line 2: a tab/);
  expect(reports.splice(0)).toEqual([
    expect.stringMatching(/^levels\/a.bad: line 2/),
    expect.stringMatching(/^levels\/b.txt: line 2/),
    'cannot read levels/c: no such file or directory',
  ]);
  writeLevel('b.txt', `${INVALID_LEVEL}\n`);
  levels.listNames();
  writeLevel('b.txt', VALID_LEVEL);
  expect([levels.listNames(), reports.length]).toEqual([['a', 'b'], 1]);
});

test('a level that needs wrap is offered, and refused without it', () => {
  const { levels, reports } = createLevelDirectory({ ring: '.@.#*.\n...#..' });
  expect([levels.listNames(), reports, levels.findLevel('ring', true).name]).toEqual([
    ['ring'],
    [],
    'ring',
  ]);
  expect(() => levels.findLevel('ring', false)).toThrow('levels/ring: line 1');
});

test('a name belongs to a built-in level, or else to the first file', () => {
  const taken = `${LEVEL_NAMES[0].toUpperCase()}.txt`;
  const { levels, reports } = createLevelDirectory({
    'z.a': VALID_LEVEL,
    'Z.b': '@*..\n....',
    [taken]: VALID_LEVEL,
  });
  expect([levels.listNames(), levels.findLevel('Z', false).rows[0]]).toEqual([['z'], '@..*']);
  expect(reports).toEqual([
    `levels/${taken} is left out: a built-in level has its name`,
    'levels/Z.b is left out: z.a has its name',
  ]);
});

test('hidden files and backups are ignored with no report', () => {
  const ignoredFiles = ['.a.txt.swp', '._a.txt', 'a.txt~', '#a.txt#', 'a.txt.BAK', 'Thumbs.db'];
  const { levels, reports } = createLevelDirectory(
    Object.fromEntries(ignoredFiles.map((file) => [file, VALID_LEVEL])),
  );
  expect([levels.listNames(), reports]).toEqual([[], []]);
});

test('at most 200 files are read, and at most 64 KB of each', () => {
  const files = Array.from({ length: 200 }, (_, n) => [`level${n}`, VALID_LEVEL]);
  const { levels, reports } = createLevelDirectory({
    ...Object.fromEntries(files),
    big: VALID_LEVEL.padEnd(70_000),
  });
  expect(levels.listNames()).toHaveLength(199);
  expect(reports).toEqual([expect.stringMatching('first 200'), expect.stringMatching('64 KB')]);
});

test("control codes in a file's name are removed or escaped", () => {
  const { levels, reports } = createLevelDirectory({
    'a\x1b[2J': VALID_LEVEL,
    'b\x1b[2J': INVALID_LEVEL,
  });
  expect(levels.listNames()).toEqual(['a[2J']);
  expect(reports).toEqual([expect.stringContaining('levels/b\\u001b[2J: line 2')]);
});

test('a recent scan is reused, and an edited file is still found by name', () => {
  const { getPath, writeLevel } = createLevelDirectory({ 'a.txt': VALID_LEVEL });
  const levels = new LevelDirectory(getPath('..'), () => {}, Infinity);
  const [level] = levels.listLevels();
  const readDirectory = jest.spyOn(fs, 'readdirSync');
  expect(levels.findLevel('a', false)).toBe(level);
  expect(levels.listNames()).toEqual(['a']);
  expect(readDirectory).not.toHaveBeenCalled();
  readDirectory.mockRestore();
  writeLevel('a.txt', '@.*..\n.....');
  expect(levels.findLevel('a', false).rows[0]).toBe('@.*..');
});
