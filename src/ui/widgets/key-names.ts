import { createKey } from '../../keyboard/keys';
import { Action, getKeyAction } from '../../play/key-bindings';

export interface KeyNames {
  /** The four letters on the left. */
  readonly letters: string;
  readonly steer: string;
  readonly pause: string;
  readonly quit: string;
  readonly restart: string;
}

/** Returns the key names for hints. If `customKeys` takes an action's letter, its other key is named. */
export function getKeyNames(customKeys?: string): KeyNames {
  const letters = customKeys ? formatCustomKeys(customKeys) : 'WASD';
  const getName = (action: Action, letter: string, fallback: string): string =>
    getKeyAction(createKey(letter), customKeys) === action ? letter : fallback;
  return {
    letters,
    steer: `←↑↓→ ${customKeys ? letters : 'WASD HJKL'}`,
    pause: getName('pause', 'P', 'Space'),
    quit: getName('quit', 'Q', 'Ctrl-C'),
    restart: getName('restart', 'R', 'Tab'),
  };
}

/** A terminal may show another letter in place of one outside ASCII, so those are not named. */
function formatCustomKeys(keys: string): string {
  return /^[!-~]+$/.test(keys) ? keys.toUpperCase() : 'own keys';
}
