import { moveSnakes } from '../game/move';
import { getOutcome } from '../game/result';
import { applyRules } from '../game/rules';
import { Setup } from '../game/setup';
import { createGame, startNextRound } from '../game/start';
import { CommandLog } from '../game/command-log';

import { Ghost } from '../render/view';

export function createGhost(setup: Setup, commandLog: CommandLog): Ghost {
  let game = createGame(setup);
  return ({ steps, stage }) => {
    if (steps > commandLog.steps) return undefined;
    // A pause discards the predicted steps, so the step can decrease.
    if (steps < game.steps) game = createGame(setup);
    while (game.steps < steps && !game.roundOutcome) {
      moveSnakes(game, [commandLog.getCommand(game.steps, 0)]);
      applyRules(game);
      if (game.roundOutcome && !getOutcome(game)) startNextRound(game);
    }
    return game.stage === stage ? game : undefined;
  };
}
