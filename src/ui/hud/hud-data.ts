/** What the HUD shows of a private room. */
export interface RoomInfo {
  readonly name: string;
  readonly memberCount: number;
}

/** What the HUD shows that the game does not hold. `par` arrives after the first frame. */
export interface HudData {
  /** The leaderboard's top score. Undefined where games are not ranked. */
  best?: number;
  /** On a board with a par, `best` is the fewest steps of a win, or 0 if there is none. */
  readonly isBestInSteps?: boolean;
  par?: number;
  practiceReason?: string;
  /** Consecutive days on which the daily was won. */
  readonly streak?: number;
  readonly room?: RoomInfo;
  /** The lines of the command that joins `room`. */
  readonly invitation?: readonly string[];
}
