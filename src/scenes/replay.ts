import { getCategory } from '../game/leaderboard-category';
import { SPEED_RANGE } from '../game/limits';
import { createGame } from '../game/start';
import { createReplayController } from '../play/controller';
import { createOwnedMatch } from '../play/create-match';
import { endWithLog } from '../play/headless';
import { checkDrawable } from '../render/layout';
import { fitName } from '../screen/names';
import { joinMatch } from '../session/join-match';
import { ParTask } from '../session/par';
import { Session } from '../session/session';
import { Replay } from '../store/files/replay-format';
import { HudData } from '../ui/hud/hud-data';
import { SOLO_SNAKE_NAME } from '../ui/hud/overlays';
import { createResultDialog } from '../ui/hud/result-dialog';
import { showResult } from './result';
import { getBest } from '../session/board-records';
import { getKeyNames } from '../ui/widgets/key-names';
import { isRaceable, raceReplay } from './play';

/** Plays back a recorded game until the player leaves. With `isOwn`, a win is headed `YOU WIN`. */
export async function watchReplay(session: Session, replay: Replay, isOwn = false): Promise<void> {
  const { setup, commandLog, result, player } = replay;
  const { terminal, store, clock, lobby } = session;
  checkDrawable(setup.size, terminal.hasHalfBlocks);
  // A replay does not record whether its seed was chosen. If it was, that seed has a leaderboard.
  const [seeded, unseeded] = [true, false].map((isSeedExplicit) =>
    getBest(store.leaderboards, setup, getCategory(setup, isSeedExplicit)),
  );
  const hudData: HudData = seeded.best ? seeded : unseeded;
  const canRace = isRaceable(replay);
  const keys = {
    Enter: 'watch again',
    ...(canRace && { [getKeyNames(session.customKeys).restart]: 'race it' }),
  };
  using parTask = new ParTask(session, setup, (par) => {
    hudData.par = par;
    terminal.keyboard.notifyHandler();
  });
  for (;;) {
    const game = createGame(setup);
    const names = game.snakes.length === 1 ? [SOLO_SNAKE_NAME] : ['Player 1', 'Player 2'];
    const controllers = names.map((name) => createReplayController(name, commandLog));
    const match = createOwnedMatch(game, controllers, clock, {
      endCondition: endWithLog(commandLog, result.outcome),
      maxSpeed: lobby && SPEED_RANGE.max,
    });
    const { client, exit } = joinMatch(session, match, {
      hudData,
      spectatorLabel: `Replay: ${fitName(player, 12)}`,
    });
    if ((await exit) === 'left') return;
    const action = await showResult(session, {
      game,
      createDialog: () =>
        createResultDialog(client, isOwn ? [controllers[0]] : [], keys, {
          par: parTask.par,
          playerName: player,
        }),
      actions: canRace ? ['confirm', 'restart'] : ['confirm'],
      details: parTask.done,
    });
    if (!action) return;
    if (action === 'restart') return raceReplay(session, replay);
  }
}
