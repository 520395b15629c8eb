import { scheduleAfter } from '../common/clock';
import { UnavailableError } from '../common/errors';
import { isLive } from '../multiplayer/featured-game';
import { LobbyMember } from '../multiplayer/lobby';
import { SnakeController } from '../play/controller';
import { Match } from '../play/match';
import { MatchClient } from '../play/match-client';
import { STYLE } from '../render/theme';
import { fitName } from '../screen/names';
import { COLUMN_COUNT } from '../screen/screen';
import { drawGlyph } from '../screen/text';
import { joinMatch } from '../session/join-match';
import { getLobby, getServerHost, Session } from '../session/session';
import { HudData } from '../ui/hud/hud-data';
import { createResultDialog } from '../ui/hud/result-dialog';
import { drawDialog } from '../ui/widgets/dialog';
import { Display, drawPage, getFooterRow } from '../ui/widgets/page';
import { createText, drawStyledText, formatBorderKeys } from '../ui/widgets/styled-text';
import { readChoice } from './input';
import { createRoomHudData, REFRESH_INTERVAL_MS } from './multiplayer';

export const SUBJECT_NAME_WIDTH = 16;
const POLL_INTERVAL_MS = 1000;

export interface SpectateTarget {
  readonly match: Match;
  readonly hudData: HudData;
  /** What follows "Watching" on screen: the name of the `followed` player, if there is one. */
  readonly subject: string;
  readonly followed?: SnakeController;
}

export async function watchPlayerNamed(session: Session, name: string): Promise<void> {
  const member = getLobby(session).findMember(name, session.player);
  if (member) return watchPlayer(session, member);
  throw new UnavailableError(`nobody called "${name}" is here; "who" lists those who are`);
}

/** Follows one player from game to game, and from connection to connection. */
export function watchPlayer(session: Session, firstMember: LobbyMember): Promise<void> {
  const lobby = getLobby(session);
  const { name, guest } = firstMember.getIdentity();
  const subject = fitName(name, SUBJECT_NAME_WIDTH);
  let member = firstMember;
  return spectate(session, () => {
    if (!lobby.findPublicGame(member)) {
      const candidate = lobby.findMember(name, session.player);
      // A guest must not take over the spectators of the name's owner.
      const isSamePlayer = candidate && (guest || !candidate.getIdentity().guest);
      if (isSamePlayer && (!lobby.members.has(member) || lobby.findPublicGame(candidate)))
        member = candidate;
    }
    if (!lobby.members.has(member)) return `${subject} has gone; waiting for them to return`;
    const game = lobby.findPublicGame(member);
    if (!game) return `${subject} is ${lobby.getPresence(member).doing}`;
    const { match, controllers } = game.client;
    return { match, hudData: game.hudData, subject, followed: controllers[0] };
  });
}

export async function watchRoom(session: Session, roomName: string): Promise<void> {
  const room = getLobby(session).getRoom(roomName);
  const hudData = createRoomHudData(session, room);
  return spectate(session, () =>
    room.memberCount > 0
      ? { match: room.match, hudData, subject: 'the room' }
      : 'The room has closed',
  );
}

/**
 * Watches until the match ends or `shouldStop` returns true, and resolves to the spectator's client.
 * Resolves to undefined for Esc. The connection is not idle while the match is live.
 */
export async function spectateMatch(
  session: Session,
  target: SpectateTarget,
  shouldStop?: () => boolean,
): Promise<MatchClient | undefined> {
  const { match, hudData, followed, subject } = target;
  const spectatorLabel = `Watching ${subject}`;
  const { client, exit } = joinMatch(session, match, { hudData, followed, spectatorLabel });
  const poll = (): void => {
    cancelPoll = scheduleAfter(session.clock, POLL_INTERVAL_MS, poll);
    if (isLive(match)) getServerHost(session).resetIdleTimeout();
    if (shouldStop?.()) client.leave('ended');
  };
  let cancelPoll = scheduleAfter(session.clock, POLL_INTERVAL_MS, poll);
  return (await exit.finally(() => cancelPoll())) === 'left' ? undefined : client;
}

/** Returns false, and draws nothing, for an arena or a game that never began. */
export function drawMatchResult(
  client: MatchClient,
  { match: { game }, hudData, followed, subject }: SpectateTarget,
): boolean {
  if (game.mode.players === 'arena' || game.steps === 0) return false;
  const details = { par: hudData.par, playerName: followed && subject };
  drawDialog(client.screen, createResultDialog(client, [], {}, details), game);
  return true;
}

/** `getTarget` returns a match, or why there is none. The last result stays on screen meanwhile. */
async function spectate(session: Session, getTarget: () => SpectateTarget | string): Promise<void> {
  const { terminal } = session;
  drawPage(terminal, 'WATCHING', { Esc: 'back' });
  for (;;) {
    const target = getTarget();
    if (typeof target === 'string') drawStatusFooter(terminal, target);
    else if (!target.match.outcome) {
      const client = await spectateMatch(session, target);
      if (!client) return;
      if (!drawMatchResult(client, target)) drawPage(terminal, 'WATCHING', { Esc: 'back' });
    }
    if ((await readChoice(session, { refreshMs: REFRESH_INTERVAL_MS })) === 'leave') return;
  }
}

function drawStatusFooter(display: Display, status: string): void {
  const row = getFooterRow(display);
  drawGlyph(display.screen, row, 0, '▓', STYLE.border, COLUMN_COUNT);
  drawStyledText(display.screen, row, [
    ...createText(` ${status} `, STYLE.prompt),
    ...formatBorderKeys({ Esc: 'back' }),
  ]);
}
