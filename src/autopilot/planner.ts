import { Cell } from '../game/board';
import { Mode } from '../game/modes';
import { VisibleState, Snake } from '../game/state';

/** The food type, and the number of segments that each item adds. */
export interface FoodRules {
  readonly food: Mode['food'];
  readonly growth: number;
}

/**
 * Returns the cells to enter, last cell first. `remainingPath` is the rest of its previous result.
 */
export type Planner = (state: VisibleState, snake: Snake, remainingPath: Cell[]) => Cell[];
