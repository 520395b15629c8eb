import { Clock } from '../common/clock';
import { UnavailableError, UsageError } from '../common/errors';
import { formatSize } from '../common/format';
import { BOARD_OPTIONS, BoardOption, MODES } from '../game/modes';
import { createSetup, GameOptions } from '../game/setup';
import { createGame } from '../game/start';
import { createArenaMatch, createSharedDuel } from '../play/create-match';
import { createDefaultSeed } from '../play/default-seed';
import { Match } from '../play/match';
import { checkDrawable } from '../render/layout';

export const MAX_ARENA_PLAYERS = 6;

const ROOM_KINDS = {
  duel: { capacity: 2, createMatch: createSharedDuel },
  arena: { capacity: MAX_ARENA_PLAYERS, createMatch: createArenaMatch },
};
const CODE_LENGTH = 8;
/** Excludes vowels, so that a code is never a word, and the confusable 0, 1 and l. */
const CODE_CHARACTERS = '23456789bcdfghjkmnpqrstvwxz';

/** A private duel or arena for those who know its name. It exists while anyone is in it. */
export class Room {
  /** A second name, for an invitation that cannot show `name`. */
  readonly code = createRoomCode();
  match: Match;
  memberCount = 0;
  private readonly kind: (typeof ROOM_KINDS)['arena'];

  constructor(
    readonly name: string,
    private readonly options: GameOptions,
    private readonly clock: Clock,
    private readonly onEmpty: () => void,
  ) {
    const { players } = MODES[options.mode];
    if (players === 'solo')
      throw new UsageError(`a room is for --mode duel or --mode arena, not "${options.mode}"`);
    this.kind = ROOM_KINDS[players];
    this.match = this.createMatch();
  }

  /**
   * Takes a slot until the result is disposed. Throws if `requested` differs from the room's
   * options, if the terminal cannot draw the board, or if the room is full.
   */
  enter(requested: Partial<GameOptions>, hasHalfBlocks: boolean): Disposable {
    const { setup } = this.match.game;
    const { roundSteps = 0 } = setup.rules;
    const roundSeconds = setup.mode === 'arena' ? roundSteps / setup.speed : undefined;
    const current = { ...setup, level: this.options.level, roundSeconds };
    for (const option of ['mode', ...BOARD_OPTIONS, 'roundSeconds'] as const) {
      const [actual, expected] = [formatFlag(option, current), formatFlag(option, requested)];
      if (requested[option] === undefined || actual === expected) continue;
      throw new UsageError(
        `the room "${this.name}" has ${actual}, not ${expected}; give only --room to join it`,
      );
    }
    checkDrawable(setup.size, hasHalfBlocks);
    const { capacity } = this.kind;
    if (this.memberCount === capacity)
      throw new UnavailableError(
        `the room "${this.name}" is full (limit ${capacity}); you can watch it`,
      );
    this.memberCount++;
    return {
      [Symbol.dispose]: () => (--this.memberCount === 0 ? this.onEmpty() : this.match.redraw()),
    };
  }

  /** Returns the match in progress, or starts the next one. */
  getOpenMatch(): Match {
    if (this.match.outcome) this.match = this.createMatch();
    return this.match;
  }

  private createMatch(): Match {
    const { options, clock } = this;
    const game = createGame(createSetup(options, createDefaultSeed(options.mode), BOARD_OPTIONS));
    return this.kind.createMatch(game, clock, { isPrivate: true, minPlayerCount: 2 });
  }
}

function createRoomCode(): string {
  const values = crypto.getRandomValues(new Uint32Array(CODE_LENGTH));
  return Array.from(values, (value) => CODE_CHARACTERS[value % CODE_CHARACTERS.length]).join('');
}

function formatFlag(
  option: BoardOption | 'mode' | 'roundSeconds',
  values: Partial<GameOptions>,
): string {
  const { wrap, size, level, roundSeconds } = values;
  switch (option) {
    case 'wrap':
      return wrap ? '--wrap' : 'walls';
    case 'size':
      return `--size ${size && formatSize(size)}`;
    case 'level':
      return level ? `--level ${level.name}` : 'no level';
    case 'roundSeconds':
      return roundSeconds ? `--round-seconds ${roundSeconds}` : 'no round time';
    default:
      return `--${option} ${values[option]}`;
  }
}
