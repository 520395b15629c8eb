import { MAX_NAME_LENGTH, sanitizeName } from '../../common/printable';
import { ModeName } from '../../game/modes';
import { MAX_ARENA_PLAYERS } from '../../multiplayer/room';
import { STYLE } from '../../render/theme';
import { Color } from '../../screen/attribute';
import { fitName } from '../../screen/names';
import { fitText } from '../../screen/text';
import { getDisplayName } from '../../session/player';
import { getLobby, Session, SessionIo } from '../../session/session';
import { createRequest } from '../../session/settings';
import { createNotice, drawDialog } from '../../ui/widgets/dialog';
import { createText, formatKeyHints } from '../../ui/widgets/styled-text';
import { readLine } from '../input';
import { MenuItem, runMenu } from '../menu';
import { playInRoom } from '../multiplayer';
import { playGames } from '../play';
import { watchPlayer, watchRoom } from '../spectate';
import { showWallScreen } from '../wall-screen';

const LIST_NAME_WIDTH = 12;
const DESCRIPTION_WIDTH = 48;

/** The title screen's entry for arenas. */
export function createArenaItem(session: Session): MenuItem {
  const playerSummary = describePlayers(getLobby(session).arenas.listPlayerNames());
  const publicItem = {
    label: 'Public',
    description: playerSummary ?? 'with whoever comes, or against the autopilot',
    open: () => playGames(session, { mode: 'arena' }),
  };
  return {
    label: 'Arena',
    description: playerSummary ?? 'up to six on one board; nobody is in it now',
    open: () => runMenu(session, () => [publicItem, createRoomItem(session, 'arena')], 'Arena'),
  };
}

/** Returns undefined if `names` is empty. */
function describePlayers(names: readonly string[]): string | undefined {
  for (let count = Math.min(names.length, MAX_ARENA_PLAYERS); count > 0; count--) {
    const list = names.slice(0, count).map((name) => fitName(name, LIST_NAME_WIDTH));
    const remainder = count < names.length ? ` and ${names.length - count} more` : '';
    const description = `playing now: ${list.join(', ')}${remainder}`;
    if (description.length <= DESCRIPTION_WIDTH) return description;
  }
  return undefined;
}

/** An open room is joined as it is. A new one takes the duel settings from Setup. */
export function createRoomItem(session: Session, mode: ModeName): MenuItem {
  const open = async (): Promise<void> => {
    const name = await readRoomName(session);
    if (!name) return;
    const { settings } = session.player.profile.getData();
    const { speed, gems, size, wrap } = createRequest(
      { ...settings, mode: 'duel' },
      session.store.levels,
    );
    const isOpen = getLobby(session).findRoom(name) !== undefined;
    await playInRoom(session, name, isOpen ? {} : { mode, speed, gems, size, wrap });
  };
  return { label: 'Room', description: 'open or join a private room, by its name', open };
}

/** Lists the connected players, with games in progress first. */
export function showWatchMenu(session: Session): Promise<void> {
  const lobby = getLobby(session);
  const watchNamedRoom = async (): Promise<void> => {
    const name = await readRoomName(session);
    if (name) await watchRoom(session, name);
  };
  const listItems = (): MenuItem[] => [
    ...[...lobby.members]
      .filter((member) => member !== session.player)
      .map((member) => ({ member, presence: lobby.getPresence(member) }))
      .sort((a, b) => Number(!a.presence.mode) - Number(!b.presence.mode))
      .map(({ member, presence }) => ({
        label: fitName(getDisplayName(presence), 12),
        description: presence.doing,
        open: () => watchPlayer(session, member),
      })),
    { label: 'Room', description: 'a private room, by its name', open: watchNamedRoom },
    {
      label: 'Auto',
      description: 'a wall screen that picks the best public game',
      open: () => showWallScreen(session),
    },
  ];
  return runMenu(session, listItems, 'Watch');
}

async function readRoomName(io: SessionIo): Promise<string> {
  const draw = (text: string): void => {
    const field = createText(
      fitText(`${text}_`, MAX_NAME_LENGTH + 1).padEnd(MAX_NAME_LENGTH + 1),
      STYLE.selected,
    );
    const keys = formatKeyHints({ Enter: 'join', Esc: 'back' });
    drawDialog(
      io.terminal.screen,
      createNotice('ROOM', Color.LightCyan, createText('Its name:'), field, [], keys),
    );
  };
  return sanitizeName((await readLine(io, '', draw, { maxLength: MAX_NAME_LENGTH })) ?? '');
}
