import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SOURCE_ROOT = join(__dirname, '../src');
const sourceFiles = readdirSync(SOURCE_ROOT, { recursive: true }).filter((file) =>
  file.endsWith('.ts'),
);

const listImports = (file) =>
  [...readFileSync(join(SOURCE_ROOT, file), 'utf8').matchAll(/ from '(\.[^']*)';/g)]
    .map(([, path]) => `${join(dirname(file), path)}.ts`)
    .filter((path) => sourceFiles.includes(path));

test('src has no import cycle', () => {
  const visitedFiles = new Set();
  const findCycle = (file, ancestors) => {
    if (ancestors.includes(file)) return [...ancestors.slice(ancestors.indexOf(file)), file];
    if (visitedFiles.has(file)) return undefined;
    visitedFiles.add(file);
    return listImports(file)
      .map((importedFile) => findCycle(importedFile, [...ancestors, file]))
      .find(Boolean);
  };
  expect(sourceFiles.flatMap(listImports).length).toBeGreaterThan(sourceFiles.length);
  expect(sourceFiles.map((file) => findCycle(file, [])).find(Boolean)).toBeUndefined();
});

test('no directory except game has more than 18 files', () => {
  const oversizedDirectories = [...Map.groupBy(sourceFiles, dirname)].filter(
    ([, names]) => names.length > 18,
  );
  expect(oversizedDirectories.map(([directory]) => directory)).toEqual(['game']);
});
