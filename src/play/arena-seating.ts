import { Commands, Game } from '../game/state';
import { ArenaScoreboard } from './arena-scoreboard';
import { collectCommands, Controllers, SnakeController } from './controller';
import { Participant } from './participant';
import { Seating } from './seating';

/** After this long with no key, a snake leaves the board until one is pressed. */
const AWAY_TIMEOUT_SECONDS = 60;

export interface ArenaOptions {
  /** The number of players at which play starts. */
  readonly minPlayerCount: number;
  /** Plays while only one person is on the board. */
  readonly fallbackOpponent?: SnakeController;
}

/** Players join and leave between steps, through the `join` and `leave` commands. */
export class ArenaSeating implements Seating {
  readonly controllers: Controllers = [];
  readonly scoreboard: ArenaScoreboard;
  private hasStarted = false;
  private readonly lastKeySteps = new Map<Participant, number>();

  constructor(
    private readonly game: Game,
    private readonly options: ArenaOptions,
  ) {
    this.scoreboard = new ArenaScoreboard(game);
  }

  add(participant: Participant): boolean {
    if (participant.controllers.length > 0) this.lastKeySteps.set(participant, this.game.steps);
    if (this.hasStarted) return false;
    return (this.hasStarted = this.lastKeySteps.size >= this.options.minPlayerCount);
  }

  remove(participant: Participant): 'quit' | undefined {
    if (!this.lastKeySteps.delete(participant)) return undefined;
    const entry = this.scoreboard.findEntry(participant.controllers[0]);
    if (entry) this.scoreboard.recordDeparture(entry);
    return this.lastKeySteps.size === 0 ? 'quit' : undefined;
  }

  isOwner(): boolean {
    return false;
  }

  isAway(participant: Participant): boolean {
    const { steps, setup } = this.game;
    return (
      steps - (this.lastKeySteps.get(participant) ?? steps) >= AWAY_TIMEOUT_SECONDS * setup.speed
    );
  }

  handleKey(participant: Participant): void {
    if (!this.lastKeySteps.has(participant)) return;
    this.lastKeySteps.set(participant, this.game.steps);
    const entry = this.scoreboard.findEntry(participant.controllers[0]);
    if (entry) entry.hasPressedKey = true;
  }

  collectCommands(game: Game, participants: readonly Participant[]): Commands {
    const { controllers, options, scoreboard } = this;
    const commands = collectCommands(game, controllers);
    const active = participants.flatMap((participant) =>
      this.isAway(participant) ? [] : participant.controllers,
    );
    if (active.length === 1 && options.fallbackOpponent) active.push(options.fallbackOpponent);
    controllers.forEach((controller, id) => {
      if (!controller || active.includes(controller)) return;
      [controllers[id], commands[id]] = [undefined, 'leave'];
      const entry = scoreboard.findEntry(controller);
      if (entry && controller === options.fallbackOpponent) scoreboard.deleteEntry(entry);
      else if (entry) scoreboard.recordLeave(entry);
    });
    for (const controller of active) {
      if (controllers.includes(controller)) continue;
      const entry = scoreboard.claimEntry(controller);
      if (game.steps < entry.rejoinStep) continue;
      // The same id keeps the snake's color, and its history in `game.kills`.
      const keepsId = entry.snakeId >= 0 && !controllers[entry.snakeId];
      const id = keepsId ? entry.snakeId : [...controllers, undefined].indexOf(undefined);
      [controllers[id], commands[id]] = [controller, 'join'];
      scoreboard.recordJoin(entry, id);
    }
    return commands;
  }

  finishStep(): void {
    this.scoreboard.recordStep();
  }
}
