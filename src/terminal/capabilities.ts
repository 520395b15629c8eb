export interface Capabilities {
  readonly colorCount: 0 | 16 | 256;
  readonly unicode: boolean;
  /** The Linux console's font may contain only a subset of code page 437. */
  readonly linuxConsole: boolean;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** `--ascii` and `--no-color`. */
export interface DisplayFlags {
  readonly ascii?: boolean;
  readonly color?: boolean;
}

/** The variables that `detectCapabilities` reads, besides `TERM`. */
export const DISPLAY_VARIABLES: readonly string[] = ['NO_COLOR', 'LC_ALL', 'LC_CTYPE', 'LANG'];

/** Only legacy terminals are listed, so an unknown `TERM` gets 256 colors. */
const MONOCHROME_TERM_PATTERN = /^vt\d|-m(ono)?$/;
const SIXTEEN_COLOR_TERM_PATTERN = /^(linux|ansi|cons\d|cygwin|rxvt$)|-(8|16)?color$/;
/** A locale such as `en_IN` specifies no character set. `@euro` means ISO 8859-15. */
const NON_UTF8_LOCALE_PATTERN = /^(C|POSIX)$|\.(?!utf-?8)|^[^.]*@euro$/i;

export function detectCapabilities(env: Environment, flags: DisplayFlags): Capabilities {
  const term = env.TERM ?? '';
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || '';
  const isMonochrome =
    flags.color === false || Boolean(env.NO_COLOR) || MONOCHROME_TERM_PATTERN.test(term);
  return {
    colorCount: isMonochrome ? 0 : SIXTEEN_COLOR_TERM_PATTERN.test(term) ? 16 : 256,
    unicode: !flags.ascii && !NON_UTF8_LOCALE_PATTERN.test(locale),
    linuxConsole: term.startsWith('linux'),
  };
}

export function canDrawHalfBlocks({ colorCount, unicode }: Capabilities): boolean {
  return unicode && colorCount > 0;
}

/** Returns an error message if `env.TERM` cannot display the game. */
export function getTerminalError(env: Environment): string | undefined {
  if (env.TERM !== 'dumb') return undefined;
  return 'a terminal that can move its cursor is needed, and TERM=dumb cannot';
}
