import { Mode } from '../../game/modes';
import { Game } from '../../game/state';
import { MatchClient } from '../../play/match-client';
import { FOOTER_ROW, getCellColumn, getCellRow, getLayout, STATUS_ROW } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { drawDialog } from '../widgets/dialog';
import { drawArenaHud } from './arena-hud';
import { drawDuelHud } from './duel-hud';
import { HudData } from './hud-data';
import { drawInvitation } from './invitation-banner';
import { getOverlayDialog } from './overlays';
import { drawSoloHud } from './solo-hud';

const HUD_BY_PLAYERS: Readonly<Record<Mode['players'], typeof drawSoloHud>> = {
  solo: drawSoloHud,
  duel: drawDuelHud,
  arena: drawArenaHud,
};

/** Draws the status bar, the footer and any overlay. `state` is the board that is on screen. */
export function drawHud(client: MatchClient, state: Game, data: HudData): void {
  HUD_BY_PLAYERS[state.mode.players](client, state, data);
  if (state.roundOutcome) markCrashesUnderText(client, state);
  const { room, invitation } = data;
  if (room?.memberCount === 1 && invitation && client.match.state.kind === 'waiting')
    drawInvitation(client.screen, room, invitation);
  const dialog = getOverlayDialog(client, data);
  // After a timeout there is no crash to keep visible, so the dialog is centered.
  if (dialog)
    drawDialog(client.screen, dialog, state.roundOutcome === 'timeout' ? undefined : state);
}

/** Text on the border stays readable, and a crash beneath it shows as its background color. */
function markCrashesUnderText({ screen }: MatchClient, { board, snakes }: Game): void {
  const layout = getLayout(board);
  for (const { crash } of snakes) {
    const row = crash && getCellRow(layout, crash.cell);
    if (!crash || (row !== STATUS_ROW && row !== FOOTER_ROW)) continue;
    for (let offset = 0; offset < layout.cellWidth; offset++) {
      screen.setCursor(row, getCellColumn(layout, crash.cell) + offset);
      screen.writeChar(screen.readChar() & 0xff, STYLE.crash);
    }
  }
}
