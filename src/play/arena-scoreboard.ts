import { Result } from '../game/result';
import { Crash, findSnake, Game } from '../game/state';
import { SnakeController } from './controller';

const DEATH_DISPLAY_SECONDS = 3;
/** Longer than a respawn, so that leaving just before a crash costs more than it denies a rival. */
const REJOIN_DELAY_SECONDS = 5;

/** One player's part in one round. It outlasts their connection, so that they can rejoin. */
export interface RoundEntry {
  /** The controller's `playerId`, with a suffix if that player has several connections. */
  readonly key: string;
  readonly name: string;
  /** Undefined once the player has left the arena. */
  controller?: SnakeController;
  /** The id of the player's latest snake. */
  snakeId: number;
  /** Whether that snake is in the game, alive or waiting to respawn. */
  hasSnake: boolean;
  /** The first step at which the player may join. */
  rejoinStep: number;
  score: number;
  /** The part of `score` that was earned before the latest `join`. */
  carriedScore: number;
  killCount: number;
  maxLength: number;
  /** A round in which no key was pressed is not reported. */
  hasPressedKey: boolean;
}

export interface Death {
  readonly crash: Crash;
  readonly victim: RoundEntry;
  readonly rival?: RoundEntry;
}

export interface RoundSummary {
  /** 1-based. */
  readonly roundNumber: number;
  /** Highest score first. */
  readonly entries: readonly RoundEntry[];
  /** Undefined after a tie, or a round with no rival. */
  readonly winner?: RoundEntry;
}

/** Tracks an arena by player rather than by snake id: standings, recent deaths and rounds won. */
export class ArenaScoreboard {
  /** Changes whenever `standings` or `recentDeaths` does, so that their text can be cached. */
  revision = 0;
  /** The entries with a snake in the game, highest score first. */
  standings: readonly RoundEntry[] = [];
  /** Oldest first. */
  recentDeaths: readonly Death[] = [];
  lastRound?: RoundSummary;
  private entries: RoundEntry[] = [];
  private readonly winCountByKey = new Map<string, number>();

  constructor(private readonly game: Game) {}

  /** True from the last step of a round until the first of the next. */
  get isBetweenRounds(): boolean {
    return this.game.steps > 0 && this.game.steps === this.game.roundStartStep;
  }

  getWinCount({ key }: RoundEntry): number {
    return this.winCountByKey.get(key) ?? 0;
  }

  findEntry(controller: SnakeController): RoundEntry | undefined {
    return this.entries.find((entry) => entry.controller === controller);
  }

  /** Returns the entry that `playerId` left behind in this round. */
  findDepartedEntry(playerId?: string): RoundEntry | undefined {
    return this.entries.find(
      ({ key, controller }) => !controller && key.startsWith(`${playerId}\n`),
    );
  }

  /** Returns the entry of `controller`: its current one, one that its player left, or a new one. */
  claimEntry(controller: SnakeController): RoundEntry {
    const entry =
      this.findEntry(controller) ??
      this.findDepartedEntry(controller.playerId) ??
      this.addEntry(controller, this.createKey(controller));
    if (entry.controller !== controller) this.revision++;
    entry.controller = controller;
    return entry;
  }

  recordJoin(entry: RoundEntry, snakeId: number): void {
    Object.assign(entry, { snakeId, hasSnake: true, carriedScore: entry.score });
    this.updateStandings();
  }

  recordLeave(entry: RoundEntry): void {
    entry.hasSnake = false;
    this.updateStandings();
  }

  /** Reports the score of a player who leaves in mid-round, and keeps it in case they return. */
  recordDeparture(entry: RoundEntry): void {
    this.reportResult(entry, 'quit');
    entry.controller = undefined;
    entry.rejoinStep = this.game.steps + REJOIN_DELAY_SECONDS * this.game.setup.speed;
    this.recordLeave(entry);
  }

  deleteEntry(entry: RoundEntry): void {
    this.entries = this.entries.filter((other) => other !== entry);
    this.updateStandings();
  }

  /** Reads the scores and deaths of the step just taken, and ends the round if it was the last. */
  recordStep(): void {
    const { game, standings } = this;
    const oldestStep = game.steps - DEATH_DISPLAY_SECONDS * game.setup.speed;
    const hasExpiredDeath = this.recentDeaths[0]?.crash.step <= oldestStep;
    let hasChanged = hasExpiredDeath || game.steps === game.roundStartStep + 1;
    if (hasExpiredDeath)
      this.recentDeaths = this.recentDeaths.filter(({ crash }) => crash.step > oldestStep);
    for (const entry of standings) {
      const snake = findSnake(game, entry.snakeId);
      if (!snake) continue;
      const { crash, body, score } = snake;
      hasChanged ||= entry.score !== entry.carriedScore + score;
      entry.score = entry.carriedScore + score;
      entry.maxLength = Math.max(entry.maxLength, body.length);
      if (crash?.step !== game.steps) continue;
      const rival = standings.find(({ snakeId }) => snakeId === crash.rivalId);
      if (rival && crash.cause === 'rival') rival.killCount++;
      this.recentDeaths = [...this.recentDeaths, { crash, victim: entry, rival }];
      hasChanged = true;
    }
    if (hasChanged) this.updateStandings();
    if (game.roundOutcome) this.finishRound();
  }

  private finishRound(): void {
    const entries = this.entries
      .filter(({ controller, score }) => controller || score > 0)
      .sort(compareScores);
    const [first, second] = entries;
    const winner = second && first.score > second.score ? first : undefined;
    if (winner) this.winCountByKey.set(winner.key, this.getWinCount(winner) + 1);
    this.lastRound = { roundNumber: (this.lastRound?.roundNumber ?? 0) + 1, entries, winner };
    for (const entry of entries) {
      const topOutcome = winner ? 'won' : 'drawn';
      this.reportResult(entry, entry.score === first.score ? topOutcome : 'lost');
    }
    this.entries = [];
    this.recentDeaths = [];
    for (const { controller, key, snakeId } of this.standings)
      if (controller) Object.assign(this.addEntry(controller, key), { snakeId, hasSnake: true });
    this.updateStandings();
  }

  private reportResult(entry: RoundEntry, outcome: Result['outcome']): void {
    const { controller, hasPressedKey, score, maxLength } = entry;
    const steps = this.game.steps - this.game.roundStartStep;
    if (hasPressedKey && score > 0)
      controller?.onResult?.({ outcome, score, steps, length: maxLength }, entry);
  }

  /** A name cannot contain a line feed, so no `playerId` is a prefix of another player's key. */
  private createKey({ playerId = '' }: SnakeController): string {
    for (let index = 0; ; index++) {
      const key = `${playerId}\n${index}`;
      if (!this.entries.some((entry) => entry.key === key)) return key;
    }
  }

  private addEntry(controller: SnakeController, key: string): RoundEntry {
    const entry = {
      key,
      name: controller.name,
      controller,
      snakeId: -1,
      hasSnake: false,
      rejoinStep: 0,
      score: 0,
      carriedScore: 0,
      killCount: 0,
      maxLength: 0,
      hasPressedKey: false,
    };
    this.entries.push(entry);
    return entry;
  }

  private updateStandings(): void {
    this.standings = this.entries.filter(({ hasSnake }) => hasSnake).sort(compareScores);
    this.revision++;
  }
}

/** Returns the 1-based rank of `entry`. Equal scores share a rank. */
export function getRank(entries: readonly RoundEntry[], entry: RoundEntry): number {
  return 1 + entries.filter(({ score }) => score > entry.score).length;
}

function compareScores(a: RoundEntry, b: RoundEntry): number {
  return b.score - a.score;
}
