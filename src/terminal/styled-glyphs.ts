import { getBackground, Color, getForeground } from '../screen/attribute';
import { Capabilities } from './capabilities';
import { getTerminalGlyph } from './font';
import { get256ColorSgrState, getSgrState, SgrState } from './palette';

/** In some fonts these glyphs are wider than their cells. */
const OVERHANGING_GLYPHS = '▀▄█╫';

/** The rendering of one word of video memory. For a space, `foreground` is empty. */
export interface StyledGlyph extends SgrState {
  readonly glyph: string;
  readonly isOverhanging: boolean;
}

/** Returns the rendering of `word`, a word of video memory. */
export type GlyphLookup = (word: number) => StyledGlyph;

const lookupsByCapabilities = new Map<string, GlyphLookup>();

/** Returns a memoized lookup, which all terminals with equal `capabilities` share. */
export function getGlyphLookup(capabilities: Capabilities): GlyphLookup {
  const { colorCount, unicode, linuxConsole } = capabilities;
  return lookupsByCapabilities.getOrInsertComputed(
    `${colorCount} ${unicode} ${linuxConsole}`,
    () => {
      const cache = new Map<number, StyledGlyph>();
      const create: GlyphLookup = (word) => createStyledGlyph(word, capabilities);
      return (word) => cache.get(word) ?? cache.getOrInsertComputed(word, create);
    },
  );
}

function createStyledGlyph(word: number, capabilities: Capabilities): StyledGlyph {
  const attribute = word >> 8;
  const [foreground, background] = [getForeground(attribute), getBackground(attribute)];
  let glyph = getTerminalGlyph(word & 0xff, capabilities);
  let sgrState = getSgrState(attribute, capabilities);
  // Many fonts leave a gap above these two glyphs, whereas a background fills the whole cell.
  const hasGap = glyph === '█' || (glyph === '▀' && background !== Color.Black);
  if (hasGap && capabilities.colorCount === 256) {
    glyph = glyph === '█' ? ' ' : '▄';
    sgrState = get256ColorSgrState(background, foreground);
  }
  return {
    glyph,
    isOverhanging: OVERHANGING_GLYPHS.includes(glyph),
    foreground: glyph === ' ' ? '' : sgrState.foreground,
    background: sgrState.background,
  };
}
