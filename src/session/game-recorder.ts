import { hasPar } from '../autopilot/par';
import { formatCount } from '../common/format';
import { CommandLog } from '../game/command-log';
import { Category, describeCategory } from '../game/leaderboard-category';
import { Outcome, Result } from '../game/result';
import { Game } from '../game/state';
import { getCurrentDay } from '../play/default-seed';
import { Replay } from '../store/files/replay-format';
import { GameSnapshot } from '../store/game-writer';
import { MAX_SAVED_GAMES, ResumedGame } from '../store/saved-games';
import { createGameId, PlayerIdentity, Score } from '../store/score';
import { ResultDetails } from '../ui/hud/result-dialog';
import { Session } from './session';
import { findPracticeReason } from './practice';
import { reserveStorage, STORAGE_LIMIT_MESSAGE } from './storage-limit';

/** The most play that a killed process can lose. */
const CHECKPOINT_INTERVAL_MS = 20_000;

/** A restarted game is saved if it reached any of these. `points` applies to boards with no par. */
const LONG_GAME = { steps: 250, seconds: 30, points: 100 };

type RecorderSession = Pick<
  Session,
  'store' | 'player' | 'clock' | 'exitMessages' | 'replayRecorder'
>;

export interface RecordedGame {
  readonly game: Game;
  readonly commandLog: CommandLog;
  readonly category: Category;
  /** Steered by a person. */
  readonly isHuman: boolean;
  /** The player's name in the replay, unless `isHuman`. */
  readonly pilotName: string;
  readonly resumed?: ResumedGame;
  readonly practiceReason?: string;
}

/** Saves one game: its checkpoints, campaign progress, score and replay. */
export class GameRecorder {
  /** Resolves when the first attempt to save the ended game has finished. */
  saving: Promise<unknown> = Promise.resolve();
  /** Why the game is not ranked. Once set, it stays. */
  practiceReason?: string;
  private pauseCount: number;
  private isWithinQuota?: boolean;
  private hasCheckpoint = false;
  private readonly id: string;
  private readonly isStored: boolean;
  private readonly lastForgetId: number;
  /** The result as of the last complete step, which an exception in a later step cannot corrupt. */
  private readonly result: { -readonly [Field in keyof Result]: Result[Field] };
  private par?: number;
  private nextCheckpointMs: number;
  private endDate?: string;
  private previousBest?: Score;
  private warning?: string;

  constructor(
    private readonly session: RecorderSession,
    private readonly recorded: RecordedGame,
  ) {
    const { game, resumed, isHuman } = recorded;
    this.id = resumed?.id ?? createGameId();
    this.par = resumed?.score.par;
    this.practiceReason = recorded.practiceReason ?? resumed?.practiceReason;
    // Leaving and resuming stops the clock just as a pause does.
    this.pauseCount = resumed ? (resumed.pauseCount ?? 0) + 1 : 0;
    this.updatePracticeReason();
    this.isStored = isHuman && game.mode.isRanked;
    this.lastForgetId = session.player.lastForgetId ?? session.store.names.getLastForgetId();
    this.nextCheckpointMs = session.clock.now() + CHECKPOINT_INTERVAL_MS;
    this.result = { outcome: 'quit', score: 0, steps: 0, length: 0 };
    this.updateResult();
  }

  getReplay(): Replay {
    const { game, commandLog, isHuman, pilotName } = this.recorded;
    const player = isHuman ? this.getIdentity().name : pilotName;
    return { player, setup: game.setup, commandLog, result: { ...this.result } };
  }

  readonly handleStep = (): void => {
    const { store, player, clock, exitMessages } = this.session;
    const { game } = this.recorded;
    this.updateResult();
    if (!this.isStored) return;
    const campaignLevel = game.stage + 1;
    if (campaignLevel > player.profile.getData().campaignLevel)
      void exitMessages.trackWrite(player.profile.updateData({ campaignLevel }));
    if (game.roundOutcome || clock.now() < this.nextCheckpointMs) return;
    this.nextCheckpointMs = clock.now() + CHECKPOINT_INTERVAL_MS;
    this.hasCheckpoint = true;
    void exitMessages.trackWrite(store.games.saveCheckpoint(this.createSnapshot()));
  };

  handlePause(): void {
    this.pauseCount++;
    this.updatePracticeReason();
  }

  /** Ends a game that the player restarted. A long one is saved, and a short one is discarded. */
  abandon(): void {
    const { store, exitMessages } = this.session;
    const { game, resumed } = this.recorded;
    const { steps, score } = this.result;
    const isLong =
      steps >= LONG_GAME.steps ||
      steps / game.setup.speed >= LONG_GAME.seconds ||
      (!hasPar(game.setup) && score >= LONG_GAME.points);
    if (isLong || resumed) this.finish('quit');
    else if (this.hasCheckpoint)
      void exitMessages.trackWrite(store.games.discardGame(this.createSnapshot()));
  }

  /** A par that arrives after the game has ended is added to its stored score. */
  setPar(par: number): void {
    const isMissing = this.par === undefined;
    this.par = par;
    if (isMissing && this.endDate && this.result.outcome !== 'quit') this.saving = this.startSave();
  }

  /** Starts the writes for the end of the game. With `quit`, the game is saved for `resume`. */
  finish(outcome: Outcome): void {
    const { exitMessages, replayRecorder } = this.session;
    const { resumed, isHuman } = this.recorded;
    this.result.outcome = outcome;
    this.updatePracticeReason();
    if (this.result.steps === 0) return;
    const hasMoved = this.result.steps !== resumed?.score.steps;
    this.endDate = hasMoved ? new Date(Date.now()).toISOString() : resumed.score.date;
    const recordings =
      (hasMoved && replayRecorder?.record({ replay: this.getReplay(), isHuman })) || [];
    this.saving = Promise.all([
      this.startSave(),
      ...recordings.map((write) => exitMessages.trackWrite(write, 'Replay')),
    ]);
  }

  getResultDetails(): ResultDetails {
    const { par, previousBest, warning, practiceReason } = this;
    if (!this.isStored) return { par };
    const { leaderboards } = this.session.store;
    const { score } = this.createSnapshot();
    const isDaily = this.recorded.game.mode.seed === 'day' && !practiceReason;
    const streak = isDaily ? leaderboards.getStreak(score, getCurrentDay()) : undefined;
    return {
      par,
      score,
      previousBest,
      warning,
      practiceReason,
      streak,
      ranking: leaderboards.getRanking(this.id),
    };
  }

  private async startSave(): Promise<void> {
    if (!this.isStored) return;
    const errorMessage = await this.session.exitMessages.trackWrite(this.save());
    this.warning = this.isWithinQuota === false ? STORAGE_LIMIT_MESSAGE : errorMessage;
  }

  private async save(): Promise<void> {
    const { store, player, exitMessages } = this.session;
    // The claim decides whether the score is the name owner's or a guest's.
    if (player.claimName && !this.recorded.resumed) await player.claimName();
    let snapshot: GameSnapshot = this.createSnapshot();
    const { score } = snapshot;
    if (this.recorded.game.mode.seed === 'day' && !this.practiceReason)
      exitMessages.addDailyGame(snapshot);
    if (!(this.isWithinQuota ??= reserveStorage(player, store.leaderboards, snapshot))) {
      if (score.outcome === 'quit') exitMessages.addNotice(STORAGE_LIMIT_MESSAGE);
      if (!this.recorded.resumed) return store.games.discardGame(snapshot);
      // A resumed game is stored already, so it stays resumable.
      snapshot = { ...snapshot, practiceReason: STORAGE_LIMIT_MESSAGE };
    }
    this.previousBest = store.leaderboards.findBest(score, score, this.id);
    for (const evicted of await store.games.saveGame(snapshot)) {
      const game = `${describeCategory(evicted)}, with ${formatCount(evicted.score, 'point')}`;
      exitMessages.addNotice(`Only ${MAX_SAVED_GAMES} games stay saved. Dropped: ${game}`);
    }
  }

  private updatePracticeReason(): void {
    if (this.isStored)
      this.practiceReason ??= findPracticeReason(this.recorded.game, this.pauseCount);
  }

  private updateResult(): void {
    const { snakes, steps } = this.recorded.game;
    this.result.score = snakes[0].score;
    this.result.steps = steps;
    this.result.length = snakes[0].body.length;
  }

  /** A resumed game stays with the name that began it, unless `--name` gives another. */
  private getIdentity(): PlayerIdentity {
    const { player } = this.session;
    const { resumed } = this.recorded;
    if (!resumed || player.nameSource === 'flag') return player.getIdentity();
    return { name: resumed.score.name, guest: resumed.score.guest };
  }

  private createSnapshot(): GameSnapshot & { replay: Replay } {
    const { id, par, lastForgetId, endDate: date = new Date(Date.now()).toISOString() } = this;
    const { ownerId, nameSource } = this.session.player;
    const { category, resumed } = this.recorded;
    return {
      id,
      ownerId,
      lastForgetId,
      practiceReason: this.practiceReason,
      pauseCount: this.pauseCount,
      generation: resumed?.generation ?? 0,
      followsRename: nameSource === 'profile' && (!resumed || resumed.followsRename),
      score: { ...this.getIdentity(), ...this.result, par, date, ...category },
      replay: this.getReplay(),
    };
  }
}
