import { Category } from '../game/leaderboard-category';
import { Result } from '../game/result';

/** A guest is a different player from the owner of the same name. */
export interface PlayerIdentity {
  readonly name: string;
  readonly guest?: boolean;
}

export interface Score extends PlayerIdentity, Result, Category {
  readonly par?: number;
  /** When the game ended or was left: ISO 8601, in UTC. */
  readonly date: string;
  /** The path of a best replay, relative to the data directory. */
  readonly replay?: string;
}

/** What is stored about one game, besides its replay. */
export interface GameRecord {
  readonly id: string;
  readonly score: Score;
  /** Played under the local profile's name, so it moves when that name changes. */
  readonly followsRename?: boolean;
  /** Why the game is practice. Such a game can be saved, but enters no leaderboard. */
  readonly practiceReason?: string;
  readonly pauseCount?: number;
}

export function formatPlayerName({ name, guest }: PlayerIdentity): string {
  return guest ? `${name} (guest)` : name;
}

export function isSamePlayer(a: PlayerIdentity, b: PlayerIdentity): boolean {
  return a.name === b.name && !a.guest === !b.guest;
}

let gameCount = 0;

/** The id need only be unique, and `node:crypto` is slow to load. It has about 100 random bits. */
export function createGameId(): string {
  const randomParts = [Math.random(), Math.random()].map((part) => part.toString(36).slice(2));
  return randomParts.join('') + (gameCount++).toString(36);
}
