import { createPilot } from '../../src/autopilot/pilot';
import { stepGame } from './boards';

const ARROW_KEYS = { up: '↑', down: '↓', left: '←', right: '→' };

/** Wins one round of `scene` by typing the moves that the autopilot makes in `gameCopy`. */
export async function winRound(scene, gameCopy, intervalMs = 100) {
  const pilot = createPilot(gameCopy);
  while (!gameCopy.roundOutcome) {
    const direction = pilot(gameCopy, gameCopy.snakes[0]);
    await scene.type(ARROW_KEYS[direction]);
    await scene.clock.advanceTime(intervalMs);
    stepGame(gameCopy, direction);
  }
}

/** Steers right, and advances the clock by `stepCount` steps at speed 10. */
export async function runRight(scene, stepCount) {
  await scene.type('→');
  await scene.clock.advanceTime(100 * stepCount);
  return scene;
}
