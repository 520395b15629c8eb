import { MAX_NAME_LENGTH } from '../../common/printable';
import { STYLE } from '../../render/theme';
import { Screen } from '../../screen/screen';
import { fitText } from '../../screen/text';
import { drawCommandBanner } from '../widgets/command-banner';
import { createText } from '../widgets/styled-text';
import { RoomInfo } from './hud-data';

/** `command` holds the lines of the command that joins the room. */
export function drawInvitation(
  screen: Screen,
  { name }: RoomInfo,
  command: readonly string[],
): void {
  const heading = `Waiting for a friend in the room ${fitText(name, MAX_NAME_LENGTH)}`;
  const lines = [
    [],
    createText(heading, STYLE.strong),
    createText('They choose Room under Duel or Arena, or run'),
  ];
  drawCommandBanner(screen, { title: 'ROOM', lines, command });
}
