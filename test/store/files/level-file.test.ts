import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { getOpenNeighbors, findReachableCells } from '../../../src/game/board';
import { readLevelFile } from '../../../src/store/files/level-file';
import { startGame } from '../../support/boards';
import { NSNAKE_LEVELS, createTestRequiring } from '../../support/prerequisites';
import { createTempFile } from '../../support/program';

test('a bare drawing is named after its file, and a byte order mark is no part of it', async () => {
  const level = await readLevelFile(createTempFile('\ufeff#@.*\r\n#...\r\n', 'Yard.txt'), false);
  expect(level).toEqual({ name: 'Yard', rows: ['#@.*', '#...'] });
});

test.each([
  ['a tab', '@..*\n.\t..', /level.txt: line 2: a tab/],
  ['a comment with no start', '# my level\n@..*', /line 1: .*comment.*"start"/],
  ['UTF-16', Buffer.from('\ufeff@..*', 'utf16le'), /line 1: .* save the file as UTF-8/],
  ['over 64 KB', `@..*${'\n'.repeat(70_000)}`, /level.txt: line \d+: .* at most 64 KB/],
])('%s gets the file, the line and the reason', async (_, content, message) => {
  await expect(readLevelFile(createTempFile(content), false)).rejects.toThrow(message);
});

createTestRequiring('nsnake', existsSync(NSNAKE_LEVELS))(
  "nSnake's 31 levels open, with no gem unreachable or at a dead end",
  async () => {
    const files = readdirSync(NSNAKE_LEVELS).filter((name) => name.endsWith('.nsnake'));
    expect(files).toHaveLength(31);
    for (const file of files) {
      const level = await readLevelFile(join(NSNAKE_LEVELS, file), false);
      const { board, snakes, food, foodSpawnCells } = startGame({ level });
      const reachable = findReachableCells(board, snakes[0].body[0]);
      const isInvalid = (cell) => !reachable[cell] || getOpenNeighbors(board, cell).length < 2;
      expect([file, food.size, foodSpawnCells.filter(isInvalid)]).toEqual([file, 10, []]);
    }
  },
);
