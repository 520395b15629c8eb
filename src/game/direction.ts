export const DIRECTIONS = ['right', 'down', 'left', 'up'] as const;

export type Direction = (typeof DIRECTIONS)[number];

export const OPPOSITE_DIRECTION: Readonly<Record<Direction, Direction>> = {
  right: 'left',
  down: 'up',
  left: 'right',
  up: 'down',
};
