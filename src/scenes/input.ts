import { scheduleAfter } from '../common/clock';
import { Direction } from '../game/direction';
import { QuitError } from '../keyboard/keyboard';
import { isUnseenKey } from '../keyboard/keys';
import { Action, getKeyAction } from '../play/key-bindings';
import { SessionIo } from '../session/session';

/** `break` asks for a redraw: after a resize, a refresh interval or `refreshWhen`. */
export type Choice = Action | Direction;

export interface RefreshOptions {
  readonly refreshMs?: number;
  readonly refreshWhen?: Promise<unknown>;
}

/** Presents the screen, and waits for a key that has an action. Q throws `QuitError`. */
export async function readChoice(
  { terminal, clock, customKeys, waitForTurn }: SessionIo,
  { refreshMs, refreshWhen }: RefreshOptions = {},
): Promise<Choice> {
  const { keyboard } = terminal;
  using cleanup = new DisposableStack();
  const refresh = (): void => void (cleanup.disposed || keyboard.interrupt());
  if (refreshMs) cleanup.defer(scheduleAfter(clock, refreshMs, refresh));
  void refreshWhen?.then(refresh);
  terminal.present('page');
  for (;;) {
    const key = await keyboard.readKey();
    const action = getKeyAction(key, customKeys);
    if (action === 'quit') throw new QuitError();
    if (!action || (isUnseenKey(key) && action !== 'leave')) continue;
    cleanup.dispose();
    if (waitForTurn) await waitForTurn();
    return typeof action === 'string' ? action : action.direction;
  }
}

/** Waits for one of `actions`. Resolves to undefined for Esc. */
export async function waitForAction(
  io: SessionIo,
  ...actions: Action[]
): Promise<Action | undefined> {
  for (;;) {
    const choice = await readChoice(io);
    const action = actions.find((expected) => expected === choice);
    if (action || choice === 'leave') return action;
  }
}

/** Edits a line in which every letter is text, Q included. Resolves to undefined for Esc. */
export async function readLine(
  { terminal, waitForTurn }: SessionIo,
  initialText: string,
  draw: (text: string) => void,
  { maxLength, endsWhenFull }: { maxLength: number; endsWhenFull?: boolean },
): Promise<string | undefined> {
  const characters = [...initialText];
  while (!endsWhenFull || characters.length < maxLength) {
    draw(characters.join(''));
    terminal.present('page');
    const key = await terminal.keyboard.readKey();
    const action = getKeyAction(key);
    if (action === 'leave') return undefined;
    if (isUnseenKey(key)) continue;
    if (waitForTurn) await waitForTurn();
    if (action === 'confirm') break;
    if (key.character === '\b') characters.pop();
    else if (key.character >= ' ' && characters.length < maxLength) characters.push(key.character);
  }
  return characters.join('');
}

/** Returns `index + offset` in a list of `length` whose ends are joined. */
export function wrapIndex(index: number, offset: number, length: number): number {
  return (((index + offset) % length) + length) % length;
}

/** Returns the index that an arrow `choice` selects in a grid of `length` cells. */
export function moveInGrid(
  index: number,
  choice: Choice,
  columnCount: number,
  length: number,
): number {
  const offsets: Partial<Record<Choice, number>> = {
    left: -1,
    right: 1,
    up: -columnCount,
    down: columnCount,
  };
  const target = index + (offsets[choice] ?? 0);
  const isInLastRow = Math.floor(target / columnCount) === Math.floor((length - 1) / columnCount);
  return target >= 0 && (target < length || isInLastRow) ? Math.min(target, length - 1) : index;
}
