import { Attribute, getBackground, Color, getForeground } from '../screen/attribute';
import { Capabilities } from './capabilities';
import { SGR_INVERSE, SGR_NOT_BOLD, SGR_RESET, formatSequence, mergeSgr } from './sequences';

/** The SGR (Select Graphic Rendition) sequences that select an attribute's two colors. */
export interface SgrState {
  readonly foreground: string;
  readonly background: string;
}

/** ANSI color numbers, indexed by VGA color. The red and blue bits are swapped. */
const ANSI_COLORS = [0, 4, 2, 6, 1, 5, 3, 7];
/**
 * Entries of the 256-color palette, indexed by VGA color. Themes redefine 0 to 21, so black is 232
 * instead of 16, and blue is 25 instead of 19.
 */
const XTERM_COLORS = [232, 25, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231];

/** Unlike in an attribute, `background` may be a bright color. */
export function get256ColorSgrState(foreground: Color, background: Color): SgrState {
  return {
    foreground: formatSequence('color256', XTERM_COLORS[foreground]),
    background: formatSequence('bgColor256', XTERM_COLORS[background]),
  };
}

export function getSgrState(
  attribute: Attribute,
  { colorCount, linuxConsole }: Capabilities,
): SgrState {
  const foreground = getForeground(attribute);
  const background = getBackground(attribute);
  switch (colorCount) {
    case 256:
      return get256ColorSgrState(foreground, background);
    case 16: {
      const isBright = foreground > 7;
      const color = formatSequence(
        isBright ? 'brightColor' : 'darkColor',
        ANSI_COLORS[foreground & 7],
      );
      return {
        // The Linux console makes a color bright by turning bold on, and leaves it on.
        foreground: linuxConsole && !isBright ? mergeSgr(SGR_NOT_BOLD, color) : color,
        background: formatSequence('bgDarkColor', ANSI_COLORS[background]),
      };
    }
    case 0: {
      // Blue is the background of walls. Any other is a highlight, shown as inverse video.
      const isHighlighted = background !== Color.Black && background !== Color.Blue;
      return { foreground: '', background: isHighlighted ? SGR_INVERSE : SGR_RESET };
    }
  }
}
