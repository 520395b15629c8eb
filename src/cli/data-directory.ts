import { homedir, userInfo } from 'node:os';
import { isAbsolute, join } from 'node:path';

const NAME = 'snake-tui';

/** The platform's user data directory. It never depends on the working directory. */
export function getDefaultDataDirectory(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  switch (process.platform) {
    case 'darwin':
      return join(getHomeDirectory(), 'Library', 'Application Support', NAME);
    case 'win32':
      return join(
        keepIfAbsolute(LOCALAPPDATA) ?? join(getHomeDirectory(), 'AppData', 'Local'),
        NAME,
        'Data',
      );
    default:
      return join(
        keepIfAbsolute(XDG_DATA_HOME) ?? join(getHomeDirectory(), '.local', 'share'),
        NAME,
      );
  }
}

function keepIfAbsolute(path = ''): string | undefined {
  return isAbsolute(path) ? path : undefined;
}

function getHomeDirectory(): string {
  try {
    // `homedir` passes on even an empty HOME. Both throw for a user with no account.
    const directory = keepIfAbsolute(homedir()) ?? keepIfAbsolute(userInfo().homedir);
    if (directory) return directory;
  } catch {
    // The message below says what to do about it.
  }
  throw new Error('there is no home directory to store scores in; set HOME, or give --data-dir');
}
