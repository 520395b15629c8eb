import { Lobby } from '../../multiplayer/lobby';
import { formatPlayerName } from '../../store/score';
import { encodeForTerminal } from '../output';

const ACTIVITY_WIDTH = 44;

/** The name goes last, where its display width cannot misalign the columns. */
export function formatWhoReport(lobby: Lobby, unicode: boolean, json = false): string {
  const presences = Array.from(lobby.members, (member) => lobby.getPresence(member));
  const formatRow = (score: string | number, activity: string, name: string): string =>
    `${String(score).padStart(6)}  ${activity.padEnd(ACTIVITY_WIDTH)}  ${name}\n`;
  const rows = presences.map((presence) =>
    formatRow(presence.score ?? '', presence.doing, formatPlayerName(presence)),
  );
  const text =
    rows.length > 0 ? formatRow('Score', 'Game', 'Name') + rows.join('') : 'Nobody is here.\n';
  return encodeForTerminal(json ? `${JSON.stringify(presences)}\n` : text, unicode, json);
}
