import { UsageError } from '../common/errors';
import { STATUS_ROW } from '../render/layout';
import { STYLE } from '../render/theme';
import { Color } from '../screen/attribute';
import { fitName } from '../screen/names';
import { COLUMN_COUNT, Rectangle } from '../screen/screen';
import { drawCenteredText, drawText, fitText, wrapLines } from '../screen/text';
import { Session, SessionIo } from '../session/session';
import { formatPlayerName } from '../store/score';
import { createNotice, drawDialog } from '../ui/widgets/dialog';
import { getKeyNames } from '../ui/widgets/key-names';
import { drawLogo } from '../ui/widgets/logo';
import { drawMenu, MenuEntry } from '../ui/widgets/menu';
import { drawPage } from '../ui/widgets/page';
import {
  createText,
  drawStyledText,
  formatBorderLabel,
  formatKeyHints,
  getTextWidth,
  KeyLabels,
} from '../ui/widgets/styled-text';
import { readChoice, waitForAction, wrapIndex } from './input';
import { waitForWrites } from './result';

export interface MenuItem extends MenuEntry {
  readonly open: () => Promise<void>;
}

const MENU_AREA: Rectangle = { top: 10, left: 9, bottom: 20, right: 76 };
/** How often a menu on a server shows who is connected. */
const REFRESH_INTERVAL_MS = 3000;

/** Runs a menu under the logo. One with a `heading` closes after an item has been opened. */
export async function runMenu(
  session: Session,
  listItems: () => MenuItem[],
  heading = '',
): Promise<void> {
  const { exitMessages, lobby } = session;
  for (let [items, selectedIndex] = [listItems(), 0]; ;) {
    drawMenuPage(session, heading, items, selectedIndex);
    for (const notice of exitMessages.takeNotices()) {
      await showMessage(session, 'NOTICE', Color.LightCyan, notice);
      drawMenuPage(session, heading, items, selectedIndex);
    }
    const choice = await readChoice(session, {
      refreshMs: lobby && REFRESH_INTERVAL_MS,
      refreshWhen: exitMessages.getPendingWrites(),
    });
    if (choice === 'leave') return;
    const isHorizontal = (choice === 'left' || choice === 'right') && items[selectedIndex].isInBar;
    if (choice === 'up' || choice === 'down' || isHorizontal) {
      selectedIndex = wrapIndex(
        selectedIndex,
        choice === 'up' || choice === 'left' ? -1 : 1,
        items.length,
      );
      continue;
    }
    const { label, open } = items[selectedIndex];
    if (choice === 'confirm') {
      await runWithErrorDialog(session, open);
      if (heading) return;
      await waitForWrites(session);
    }
    items = listItems();
    if (items[selectedIndex]?.label !== label)
      selectedIndex = Math.max(
        0,
        items.findIndex((item) => item.label === label),
      );
  }
}

/** Runs `scene`, and shows any `UsageError` that it throws. */
export async function runWithErrorDialog(io: SessionIo, scene: () => Promise<void>): Promise<void> {
  try {
    await scene();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    await showMessage(io, 'CANNOT START', Color.LightRed, error.message);
  }
}

async function showMessage(
  io: SessionIo,
  title: string,
  color: Color,
  message: string,
): Promise<void> {
  const lines = wrapLines(fitText(message, 400), 56).map((line) => createText(line, STYLE.strong));
  drawDialog(
    io.terminal.screen,
    createNotice(title, color, ...lines, [], formatKeyHints({ Esc: 'back' })),
  );
  await waitForAction(io, 'confirm');
}

function drawMenuPage(
  { terminal, lobby, player, customKeys }: Session,
  heading: string,
  items: MenuItem[],
  selectedIndex: number,
): void {
  const { screen } = terminal;
  const exitKey: KeyLabels = heading ? { Esc: 'back' } : { [getKeyNames(customKeys).quit]: 'quit' };
  drawPage(terminal, '', { '↑↓': 'select', Enter: 'choose', ...exitKey });
  const { name, guest } = player.getIdentity();
  drawStyledText(
    screen,
    STATUS_ROW,
    formatBorderLabel('Playing as', formatPlayerName({ name: fitName(name, 32), guest })),
  );
  const memberCount = lobby ? formatBorderLabel(`${lobby.members.size} here`) : [];
  drawStyledText(screen, STATUS_ROW, memberCount, COLUMN_COUNT - 2 - getTextWidth(memberCount));
  drawLogo(screen, 2);
  if (player.guestReason)
    drawCenteredText(screen, MENU_AREA.bottom + 1, player.guestReason, STYLE.notable);
  drawText(screen, MENU_AREA.top, MENU_AREA.left + 3, heading, STYLE.notable);
  drawMenu(
    screen,
    heading ? { ...MENU_AREA, top: MENU_AREA.top + 2 } : MENU_AREA,
    items,
    selectedIndex,
  );
}
