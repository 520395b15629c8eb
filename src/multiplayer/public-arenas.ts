import { chooseEasyMove } from '../autopilot/opponent';
import { AUTOPILOT_NAME } from '../autopilot/pilot';
import { Clock } from '../common/clock';
import { createSetup } from '../game/setup';
import { createGame } from '../game/start';
import { createPilotController } from '../play/controller';
import { createArenaMatch } from '../play/create-match';
import { createDefaultSeed } from '../play/default-seed';
import { Match } from '../play/match';
import { MAX_ARENA_PLAYERS } from './room';

/** Opens arenas as they are needed, and merges those that fit in one. */
export class PublicArenas {
  private matches: Match[] = [];

  constructor(private readonly clock: Clock) {}

  /** Returns the fullest arena with a free slot, but first one whose round `playerId` has left. */
  getOpenMatch(playerId?: string): Match {
    const openMatches = this.listFullestFirst().filter(
      ({ playerCount }) => playerCount < MAX_ARENA_PLAYERS,
    );
    return (
      openMatches.find(({ seating }) => seating.scoreboard?.findDepartedEntry(playerId)) ??
      openMatches.at(0) ??
      this.openArena()
    );
  }

  /** Returns the display names of the people in every arena, oldest arena first. */
  listPlayerNames(): string[] {
    return this.matches.flatMap(({ participants }) =>
      participants.flatMap(({ controllers }) => controllers.map(({ name }) => name)),
    );
  }

  /** Of two equally full arenas, the older comes first. */
  private listFullestFirst(): Match[] {
    this.matches = this.matches.filter(({ outcome }) => !outcome);
    return this.matches.toSorted((a, b) => b.playerCount - a.playerCount);
  }

  private openArena(): Match {
    const game = createGame(createSetup({ mode: 'arena' }, createDefaultSeed('arena')));
    const match: Match = createArenaMatch(game, this.clock, {
      minPlayerCount: 1,
      fallbackOpponent: createPilotController(AUTOPILOT_NAME, chooseEasyMove),
      onStep: () => this.mergeArenas(match),
    });
    this.matches.push(match);
    return match;
  }

  /** If a fuller arena has slots for all of `match`, its players move there as a round begins. */
  private mergeArenas(match: Match): void {
    const { steps, roundStartStep } = match.game;
    if (roundStartStep === 0 || steps !== roundStartStep + 1) return;
    const matches = this.listFullestFirst();
    const hasSlots = ({ playerCount }: Match): boolean =>
      playerCount + match.playerCount <= MAX_ARENA_PLAYERS;
    if (!matches.slice(0, matches.indexOf(match)).some(hasSlots)) return;
    for (const participant of match.participants)
      if (participant.controllers.length > 0) participant.leave('ended');
  }
}
