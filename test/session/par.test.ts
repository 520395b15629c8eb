import { runToCompletion } from '../../src/common/scheduler';
import { parseLevel } from '../../src/game/level-parser';
import { playGames } from '../../src/scenes/play';
import { runRight } from '../support/gameplay';
import { startScene } from '../support/scene';
import { listAllScores } from '../support/store';

/** Starts a game whose background tasks run only when their `finish` is called. */
function startWithDeferredWork() {
  const tasks = [];
  const scene = startScene((session) => {
    session.runInBackground = (work, signal) =>
      new Promise((resolve) =>
        tasks.push({ signal, finish: () => resolve(runToCompletion(work)) }),
      );
    return playGames(session, { mode: 'gems', level: parseLevel('..@.*.\n......', 'Strip') });
  });
  return { scene, tasks };
}

test('neither the result nor the save waits for par, which is stored when it arrives', async () => {
  const { scene, tasks } = startWithDeferredWork();
  await runRight(scene, 4);
  await scene.waitForText('YOU WIN');
  expect(listAllScores(scene.store)).toMatchObject([{ outcome: 'won', par: undefined }]);
  tasks[0].finish();
  await scene.waitForText('Gold medal');
  expect(listAllScores(scene.store)).toMatchObject([{ outcome: 'won', par: 2 }]);
});

test('par is cancelled when its player leaves', async () => {
  const { scene, tasks } = startWithDeferredWork();
  expect(tasks[0].signal.aborted).toBe(false);
  scene.keyboard.closeInput();
  await scene.done;
  expect(tasks[0].signal.aborted).toBe(true);
});
