import { runToCompletion } from '../common/scheduler';
import { Cell, getDirectionTo } from '../game/board';
import { Direction } from '../game/direction';
import { MODES } from '../game/modes';
import { Setup } from '../game/setup';
import { VisibleState, Game, Snake } from '../game/state';
import { createGreedyPlanner } from './greedy-planner';
import { createLanePlanner } from './lane-search';
import { createLanes } from './lanes';
import { Planner } from './planner';
import { MAX_TOUR_GEMS, planTour } from './tour';

export const AUTOPILOT_NAME = 'Autopilot';

/** Above this fraction of the board, the body obstructs any tour and lanes are more reliable. */
const MAX_TOUR_GEM_DENSITY = 1 / 4;

/** Chooses a direction from `state` alone, without the seed or other players' input. */
export type Pilot = (state: VisibleState, snake: Snake) => Direction;

/** Creates a pilot for one solo game. It replans at the start of each round. */
export function createPilot({ setup }: Pick<Game, 'setup'>): Pilot {
  let round: { startStep: number; pilot: Pilot } | undefined;
  return (state, snake) => {
    if (round?.startStep !== state.roundStartStep) {
      round = {
        startStep: state.roundStartStep,
        pilot: runToCompletion(createRoundPilot(setup, state, snake)),
      };
    }
    return round.pilot(state, snake);
  };
}

/** Selects a planner before the first step of a round. Yields while it computes a tour. */
export function* createRoundPilot(
  { mode, rules }: Pick<Setup, 'mode' | 'rules'>,
  state: VisibleState,
  snake: Snake,
): Generator<void, Pilot> {
  const { board, food } = state;
  const foodRules = { food: MODES[mode].food, growth: rules.growth };
  const lanes = createLanes(board, snake);
  const canTour = foodRules.food === 'gem' && food.size <= MAX_TOUR_GEMS;
  const isDense = food.size > MAX_TOUR_GEM_DENSITY * board.width * board.height;
  if (lanes && (isDense || !canTour)) return createPathFollower(createLanePlanner(lanes));
  const tour = canTour ? yield* planTour(board, snake.body[0], [...food]) : undefined;
  return createPathFollower(createGreedyPlanner(foodRules, tour));
}

function createPathFollower(planner: Planner): Pilot {
  let path: Cell[] = [];
  return (state, snake) => {
    path = planner(state, snake, path);
    const [head] = snake.body;
    return getDirectionTo(state.board, head, path.pop() ?? head) ?? snake.heading;
  };
}
