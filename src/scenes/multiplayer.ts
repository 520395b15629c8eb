import { getCategory } from '../game/leaderboard-category';
import { Result } from '../game/result';
import { createSetup, GameOptions } from '../game/setup';
import { formatInvitation } from '../multiplayer/invitation';
import { Room } from '../multiplayer/room';
import { createKeyboardController, SnakeController } from '../play/controller';
import { MatchClient } from '../play/match-client';
import { fitName } from '../screen/names';
import { saveArenaScore } from '../session/arena-scores';
import { joinMatch } from '../session/join-match';
import { getDisplayName } from '../session/player';
import { getLobby, getServerHost, Session, SessionIo } from '../session/session';
import { normalizeName } from '../store/name-normalization';
import { PlayerIdentity } from '../store/score';
import { HudData } from '../ui/hud/hud-data';
import { createResultDialog } from '../ui/hud/result-dialog';
import { showResult } from './result';

const DUEL_NAME_WIDTH = 11;
/** How often a screen that depends on other players is redrawn. */
export const REFRESH_INTERVAL_MS = 500;

/** Plays in the public arenas until the player leaves. Each round is one score. */
export async function playInArenas(session: Session): Promise<void> {
  const { store, player, exitMessages } = session;
  const { arenas } = getLobby(session);
  const category = getCategory(createSetup({ mode: 'arena' }, 0), false);
  const hudData = { best: store.leaderboards.getTopScore(category) };
  const onResult = (result: Result, roundKey: WeakKey): void => {
    hudData.best = Math.max(hudData.best, result.score);
    void exitMessages.trackWrite(saveArenaScore(session, category, result, roundKey));
  };
  // The match ends for a player who is moved to another arena.
  for (let exitReason = 'ended'; exitReason === 'ended';) {
    const controller = { ...createArenaController(player.getIdentity()), onResult };
    const match = arenas.getOpenMatch(controller.playerId);
    exitReason = await joinMatch(session, match, { controllers: [controller], hudData }).exit;
  }
}

function createArenaController(identity: PlayerIdentity): SnakeController {
  const playerId = `${identity.guest ? 'guest' : 'owner'} ${normalizeName(identity.name)}`;
  return { ...createKeyboardController(getDisplayName(identity)), playerId };
}

/** Opens or joins a private room, and plays there until the player leaves. Nothing is ranked. */
export async function playInRoom(
  session: Session,
  roomName: string,
  options: Partial<GameOptions>,
): Promise<void> {
  using membership = getLobby(session).enterRoom(roomName, options, session.terminal.hasHalfBlocks);
  const { room } = membership;
  const hudData = createRoomHudData(session, room);
  for (;;) {
    const match = room.getOpenMatch();
    const identity = session.player.getIdentity();
    const controllers = [
      match.game.mode.players === 'duel'
        ? createKeyboardController(fitName(getDisplayName(identity), DUEL_NAME_WIDTH))
        : createArenaController(identity),
    ];
    const { client, exit } = joinMatch(session, match, { controllers, hudData });
    if ((await exit) === 'left' || !(await offerRematch(session, client, room))) return;
  }
}

export function createRoomHudData(session: Session, room: Room): HudData {
  return { room, invitation: formatInvitation(getServerHost(session).getPublicAddress(), room) };
}

async function offerRematch(io: SessionIo, client: MatchClient, room: Room): Promise<boolean> {
  const getStatusLine = (): string => {
    if (room.match !== client.match && room.match.playerCount > 0)
      return 'Your rival asks for a rematch';
    return room.memberCount > 1 ? '' : 'Your rival has gone';
  };
  const action = await showResult(io, {
    game: client.match.game,
    createDialog: () =>
      createResultDialog(
        client,
        client.controllers,
        { Enter: 'rematch' },
        { statusLine: getStatusLine() },
      ),
    actions: ['confirm'],
    refreshMs: REFRESH_INTERVAL_MS,
  });
  return action !== undefined;
}
