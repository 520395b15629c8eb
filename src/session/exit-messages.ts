import { getErrorMessage } from '../common/errors';
import { compareResults } from '../game/result';
import { GameRecord } from '../store/score';
import { SaveError } from '../store/write-queue';
import { formatShareLine } from '../ui/hud/share-line';

/** What to print once the terminal has been restored. */
export class ExitMessages {
  readonly warnings = new Set<string>();
  /** Failures of writes that the store goes on retrying. */
  readonly saveErrors = new Set<string>();
  /** By day: the best daily game of this session. */
  private readonly dailyGames = new Map<number | undefined, GameRecord>();
  private readonly notices: string[] = [];
  private readonly pendingWrites = new Set<Promise<unknown>>();

  /** A failed write never stops a game. Resolves to its error message, if there is one. */
  trackWrite(write: Promise<unknown>, subject?: string): Promise<string | undefined> {
    const tracked = write
      .then(
        () => undefined,
        (error: unknown) => {
          const message = (subject ? `${subject} not saved: ` : '') + getErrorMessage(error);
          (error instanceof SaveError ? this.saveErrors : this.warnings).add(message);
          return message;
        },
      )
      .finally(() => this.pendingWrites.delete(tracked));
    this.pendingWrites.add(tracked);
    return tracked;
  }

  /** Returns a promise for the first attempts of all tracked writes, if any is in progress. */
  getPendingWrites(): Promise<unknown> | undefined {
    if (this.pendingWrites.size === 0) return undefined;
    return Promise.all(this.pendingWrites).then(() => this.getPendingWrites());
  }

  /** Adds a message that the next menu shows, and that is printed at exit if none does. */
  addNotice(message: string): void {
    this.notices.push(message);
  }

  /** Removes and returns the notices. */
  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  addDailyGame(game: GameRecord): void {
    const best = this.dailyGames.get(game.score.seed);
    if (!best || best.id === game.id || compareResults(game.score, best.score) < 0)
      this.dailyGames.set(game.score.seed, game);
  }

  listShareLines(): string[] {
    return Array.from(this.dailyGames.values(), ({ score }) => formatShareLine(score));
  }
}
