import { moveSnakes } from '../game/move';
import { Outcome } from '../game/result';
import { applyRules } from '../game/rules';
import { Commands, Game } from '../game/state';
import { clearScreen } from '../render/draw-board';
import { drawFood, drawGhost, drawSnakes } from '../render/draw-pieces';
import { View } from '../render/view';

/** The commands of a step to take, a frame to draw, nothing to do yet, or the end of the game. */
export type LoopEvent = Commands | 'redraw' | 'idle' | Outcome;

/** Decides who sees a game, and when and how it moves. */
export interface LoopDriver {
  /** Returns the views whose last frame is out of date. */
  getStaleViews(): readonly View[];
  /** Reads any waiting keys (INT 16h), and returns what to do next. */
  poll(): LoopEvent;
  /** Called when the step that `commands` made is complete. */
  finishStep(commands: Commands): void;
}

/** The loop of every way to play. It yields while idle, and is resumed by a key or a timer. */
export function* runGameLoop(game: Game, driver: LoopDriver): Generator<void, Outcome> {
  for (;;) {
    for (const view of driver.getStaleViews()) {
      const state = view.getRenderState(game);
      clearScreen(view, state);
      drawGhost(view, state);
      drawFood(view, state);
      drawSnakes(view, state);
      view.present(state);
    }

    let event: LoopEvent;
    while ((event = driver.poll()) === 'idle') yield;
    if (event === 'redraw') continue;
    if (typeof event === 'string') return event;

    moveSnakes(game, event);
    applyRules(game);
    driver.finishStep(event);
  }
}
