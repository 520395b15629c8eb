import { UsageError } from '../common/errors';
import { MODES, Skill } from '../game/modes';
import { createSetup, GameOptions, Setup } from '../game/setup';
import { createDefaultSeed } from '../play/default-seed';
import { checkDrawable } from '../render/layout';

/** A game as asked for by flags or by the Setup page. */
export interface GameRequest extends GameOptions {
  readonly autopilot?: boolean;
  readonly skill?: Skill;
  /** The day of a daily board. The default is today. */
  readonly day?: number;
}

/** What limits the games that a session can play. */
export interface PlayEnvironment {
  readonly terminal: { readonly hasHalfBlocks: boolean };
  readonly lobby?: object;
}

/** Returns the setup for `request`. Throws a `UsageError` if it cannot be played here. */
export function resolveGameSetup(
  request: GameRequest,
  { terminal, lobby }: PlayEnvironment,
): Setup {
  const { players } = MODES[request.mode];
  if (players === 'arena' && !lobby) {
    throw new UsageError(
      '--mode arena is played over SSH: run "snake-tui serve" and connect to it',
    );
  }
  if (request.autopilot && lobby && players !== 'duel') {
    throw new UsageError('on a server, --autopilot plays only as the opponent in --mode duel');
  }
  const setup = createSetup(request, request.day ?? createDefaultSeed(request.mode));
  checkDrawable(setup.size, terminal.hasHalfBlocks);
  return setup;
}
