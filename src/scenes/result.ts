import { waitAtMost } from '../common/clock';
import { Game } from '../game/state';
import { Action } from '../play/key-bindings';
import { COLUMN_COUNT, Screen } from '../screen/screen';
import { Session, SessionIo } from '../session/session';
import { Dialog, drawDialog } from '../ui/widgets/dialog';
import { readChoice } from './input';

/** How long a screen waits for a write or a par, before it is drawn without them. */
const DETAILS_TIMEOUT_MS = 150;

/** Waits briefly for the session's writes, before drawing a page that shows what they store. */
export async function waitForWrites({
  clock,
  exitMessages,
}: Pick<Session, 'clock' | 'exitMessages'>): Promise<void> {
  const writes = exitMessages.getPendingWrites();
  if (writes) await waitAtMost(clock, DETAILS_TIMEOUT_MS, writes);
}

export interface ResultScreen {
  readonly game: Game;
  /** Called again for each redraw. */
  readonly createDialog: () => Dialog;
  readonly actions: readonly Action[];
  /** Resolves when the dialog has all of its details. */
  readonly details?: Promise<unknown>;
  readonly refreshMs?: number;
}

/** Shows a dialog over the last frame of a game. Resolves to one of `actions`, or undefined for Esc. */
export async function showResult(
  io: SessionIo,
  { game, createDialog, actions, details, refreshMs }: ResultScreen,
): Promise<Action | undefined> {
  const { screen } = io.terminal;
  const lastFrame = screen.memory.slice();
  let refreshWhen: Promise<unknown> | undefined = details?.then(() => (refreshWhen = undefined));
  if (refreshWhen) await waitAtMost(io.clock, DETAILS_TIMEOUT_MS, refreshWhen);
  for (;;) {
    restoreScreen(screen, lastFrame);
    drawDialog(screen, createDialog(), game);
    const choice = await readChoice(io, { refreshMs, refreshWhen });
    const action = actions.find((expected) => expected === choice);
    if (action || choice === 'leave') return action;
  }
}

function restoreScreen(screen: Screen, words: Uint16Array): void {
  words.forEach((word, offset) => {
    screen.setCursor(Math.floor(offset / COLUMN_COUNT), offset % COLUMN_COUNT);
    screen.writeChar(word & 0xff, word >> 8);
  });
}
