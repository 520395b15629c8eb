import { Commands, Game } from '../game/state';
import { ArenaScoreboard } from './arena-scoreboard';
import { collectCommands, Controllers } from './controller';
import { Participant } from './participant';

/** Assigns controllers to snakes as participants come and go. */
export interface Seating {
  readonly controllers: Controllers;
  /** Only an arena has one. */
  readonly scoreboard?: ArenaScoreboard;
  /** Adds a participant, who is the last of `participants`. Returns whether play can now start. */
  add(participant: Participant, participants: readonly Participant[]): boolean;
  /** Returns how the departure of `participant` ends the match, if it does. */
  remove(
    participant: Participant,
    remaining: readonly Participant[],
  ): 'quit' | 'forfeit' | undefined;
  /** Whether `participant` may pause the match and change its speed. */
  isOwner(participant: Participant): boolean;
  collectCommands(game: Game, participants: readonly Participant[]): Commands;
  /** Whether `participant` has been taken off the board for inactivity. */
  isAway?(participant: Participant): boolean;
  handleKey?(participant: Participant): void;
  finishStep?(): void;
}

/** Fixed controllers. The first participant owns the match, and the others are spectators. */
export class OwnerSeating implements Seating {
  private owner?: Participant;

  constructor(readonly controllers: Controllers) {}

  add(participant: Participant): boolean {
    this.owner ??= participant;
    return this.isOwner(participant);
  }

  remove(participant: Participant): 'quit' | undefined {
    return this.isOwner(participant) ? 'quit' : undefined;
  }

  isOwner(participant: Participant): boolean {
    return participant === this.owner;
  }

  collectCommands(game: Game): Commands {
    return collectCommands(game, this.controllers);
  }
}

/** A duel between two terminals. It starts when both have joined, and leaving forfeits it. */
export class DuelSeating implements Seating {
  readonly controllers: Controllers = [];

  add({ controllers }: Participant): boolean {
    return controllers.length > 0 && this.controllers.push(...controllers) === 2;
  }

  remove({ controllers }: Participant): 'quit' | 'forfeit' | undefined {
    if (controllers.length === 0) return undefined;
    return this.controllers.length === 2 ? 'forfeit' : 'quit';
  }

  isOwner(): boolean {
    return false;
  }

  collectCommands(game: Game): Commands {
    return collectCommands(game, this.controllers);
  }
}
