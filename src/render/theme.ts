import { Mode } from '../game/modes';
import { Medal } from '../game/result';
import { createAttribute, Color } from '../screen/attribute';

export const WALL_COLOR = Color.Blue;

/** The attributes that every page shares. */
export const STYLE = {
  text: Color.LightGrey,
  strong: Color.White,
  faint: Color.DarkGrey,
  good: Color.LightGreen,
  bad: Color.LightRed,
  notable: Color.Yellow,
  key: Color.LightCyan,
  border: createAttribute(WALL_COLOR, WALL_COLOR),
  wall: createAttribute(Color.LightBlue, WALL_COLOR),
  label: createAttribute(Color.LightCyan, WALL_COLOR),
  value: createAttribute(Color.White, WALL_COLOR),
  prompt: createAttribute(Color.Yellow, WALL_COLOR),
  selected: createAttribute(Color.Black, Color.Cyan),
  crash: createAttribute(Color.Yellow, Color.Red),
} as const;

export interface SnakeStyle {
  readonly color: Color;
  /** Segment glyphs, indexed by joint bit mask: right 1, down 2, left 4 and up 8. */
  readonly segments: string;
  /** Fills the gap to the segment on the right, where cells are two columns wide. */
  readonly link: string;
  /** Where cells are two columns wide, this replaces the segments and the link. */
  readonly wideSegment?: string;
  /** The glyphs that represent the snake in the HUD. */
  readonly sample: string;
  /** In half blocks, only color can mark the head and separate adjacent parts of the body. */
  readonly pixels: { readonly head: Color; readonly body: Color; readonly shade: Color };
}

/** Distinct glyphs identify the snakes on a terminal without color. */
const SMOOTH = { segments: '══║╔══╗ ║╚║ ╝', link: '═', sample: '═══' };
const SCALED = { segments: 'O'.repeat(13), wideSegment: '()', link: '─', sample: '()()' };
const THIN = { segments: '──│┌──┐ │└│ ┘', link: '─', sample: '──o' };

export const GREEN_SNAKE: SnakeStyle = {
  ...SMOOTH,
  color: Color.LightGreen,
  pixels: { head: Color.White, body: Color.LightGreen, shade: Color.Green },
};

export const WHITE_SNAKE: SnakeStyle = {
  ...SMOOTH,
  color: Color.White,
  pixels: { head: Color.Green, body: Color.White, shade: Color.LightGrey },
};

export const GHOST: SnakeStyle = {
  ...THIN,
  color: Color.LightGrey,
  pixels: { head: Color.LightGrey, body: Color.LightGrey, shade: Color.LightGrey },
};

export function createRivalStyle(color: Color): SnakeStyle {
  const pixels = { head: Color.LightGrey, body: color, shade: color & 7 };
  return { ...SCALED, color, pixels };
}

export const BONUS = {
  glyph: '$',
  style: createAttribute(Color.Yellow, Color.Magenta),
  pixel: Color.Yellow,
} as const;

/** In half blocks there is no glyph for a crash, so no other piece has this color. */
export const CRASH_PIXEL = Color.LightMagenta;

/** Food fills its cell with a background color, which nothing else on the field but a bonus has. */
export const FOOD_STYLES = {
  gem: createAttribute(Color.White, Color.Cyan),
  apple: createAttribute(Color.White, Color.Red),
} as const;

/** For half blocks and previews. */
export const FOOD_COLORS = { gem: Color.LightCyan, apple: Color.LightRed } as const;

export const MEDAL_COLORS: Readonly<Record<Medal, Color>> = {
  gold: Color.Yellow,
  silver: Color.White,
  bronze: Color.Brown,
};

const ARENA_COLORS = [
  Color.LightGreen,
  Color.Yellow,
  Color.LightMagenta,
  Color.LightCyan,
  Color.LightBlue,
  Color.Brown,
];

export function getOwnSnakeStyle({ snakeColor }: Mode): SnakeStyle {
  return snakeColor === 'white' ? WHITE_SNAKE : GREEN_SNAKE;
}

export function getRivalSnakeStyle({ players }: Mode, id: number): SnakeStyle {
  return createRivalStyle(players === 'duel' ? Color.Yellow : ARENA_COLORS[id]);
}
