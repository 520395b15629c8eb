import { Match } from '../play/match';
import { ClientOptions, MatchClient } from '../play/match-client';
import { ExitReason } from '../play/participant';
import { drawHud } from '../ui/hud/hud';
import { HudData } from '../ui/hud/hud-data';
import { Session } from './session';

type MatchSession = Pick<Session, 'terminal' | 'customKeys' | 'player' | 'lobby'>;

export interface MatchRole extends Partial<
  Pick<ClientOptions, 'controllers' | 'followed' | 'spectatorLabel' | 'restart'>
> {
  readonly hudData: HudData;
}

/** Adds the session's terminal to `match`. Throws if a server has no slots for it. */
export function joinMatch(
  { terminal, customKeys, player, lobby }: MatchSession,
  match: Match,
  { controllers = [], followed, spectatorLabel, restart, hudData }: MatchRole,
): { client: MatchClient; exit: Promise<ExitReason> } {
  const client = new MatchClient(terminal, match, {
    controllers,
    followed,
    spectatorLabel,
    restart,
    customKeys,
    drawHud: (client, state) => drawHud(client, state, hudData),
    onSteer: () => void player.claimName?.(),
  });
  const slot = lobby?.admit(player, { client, hudData });
  return { client, exit: client.join().finally(() => slot?.[Symbol.dispose]()) };
}
