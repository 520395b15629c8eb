// The record formats of releases 1.0.0 and 1.1.0. Their field names must not change.
import * as v from 'valibot';
import { computeChecksum } from '../../common/hash';
import { DIRECTIONS } from '../../game/direction';
import { MIN_SIZE } from '../../game/limits';
import { SKILLS } from '../../game/modes';
import { parseJson } from '../files/file-io';
import { parseReplay, Replay } from '../files/replay-format';
import * as schemas from '../files/schemas';

const INT32 = schemas.createIntegerSchema({ min: 0, max: 2 ** 31 - 1 });

/** Parsing puts the keys in this order, and the checksum of a checkpoint depends on it. */
const SCORE_SCHEMA = v.object({
  version: v.literal(1),
  id: v.optional(v.string()),
  name: schemas.name,
  guest: v.optional(v.boolean()),
  outcome: schemas.resultFields.outcome,
  score: INT32,
  steps: INT32,
  length: INT32,
  par: v.optional(INT32),
  date: v.pipe(
    v.string(),
    v.regex(/^\d{4}-\d\d-\d\d[\dT:.Z+-]*$/),
    v.check((date) => !Number.isNaN(Date.parse(date))),
  ),
  mode: schemas.mode,
  speed: schemas.speed,
  gems: schemas.gems,
  size: v.pipe(v.string(), v.regex(/^\d\d?x\d\d?$/)),
  wrap: v.boolean(),
  level: v.optional(schemas.name),
  drawing: v.optional(schemas.name),
  seed: v.optional(schemas.seed),
  fromLevel: v.optional(schemas.count),
});

export const FORGET_LINE_SCHEMA = v.object({ version: v.literal(1), forget: schemas.name });

/** One line of scores.jsonl. */
export const SCORE_LINE_SCHEMA = v.union([SCORE_SCHEMA, FORGET_LINE_SCHEMA]);

/** One line of players.jsonl. A `summary` line only repeats earlier lines, and parses as empty. */
export const PLAYER_LINE_SCHEMA = v.object({
  version: v.literal(1),
  /** `local`, `host`, or the fingerprint of an SSH key. */
  player: v.string(),
  settings: v.optional(
    v.object({
      mode: schemas.mode,
      speed: schemas.speed,
      gems: v.optional(schemas.gems),
      size: schemas.createSizeSchema(MIN_SIZE),
      wrap: v.boolean(),
      level: v.optional(schemas.name),
      name: v.optional(schemas.name),
      keys: v.optional(v.pipe(v.string(), v.regex(/^[^\0-\x1f\x7f-\x9f]{4}$/u))),
      skill: v.optional(v.picklist(SKILLS)),
    }),
  ),
  reached: v.optional(schemas.count),
  /** These four hold a normalized name, and `spelt` holds the name as written. */
  claims: v.optional(v.string()),
  bans: v.optional(v.string()),
  unbans: v.optional(v.string()),
  frees: v.optional(v.string()),
  spelt: v.optional(schemas.name),
});

export type LegacyScore = v.InferOutput<typeof SCORE_SCHEMA>;
export type LegacyPlayerLine = v.InferOutput<typeof PLAYER_LINE_SCHEMA>;

export interface LegacySavedGame {
  readonly id: string;
  readonly score: LegacyScore;
  readonly replay: Replay;
}

/** Captures the process id of a game in play, and the suffix of an unfinished write. */
export const SAVED_FILE_PATTERN =
  /^[a-z]+\.(?:kept|\w+\.([1-9]\d*-\d+-\d+)\.playing)(\.\w*\.tmp)?$/;

const CHECKPOINT_SCHEMA = v.pipe(
  v.object({ score: SCORE_SCHEMA, moves: v.string(), checksum: v.string() }),
  v.check(
    ({ score, moves, checksum }) => checksum === computeChecksum(JSON.stringify([score, moves])),
  ),
);

/**
 * Parses a file of `kept/`: a replay on one line, then checkpoints with one letter for each step
 * since the previous one. Returns the game at its last valid checkpoint, or undefined if damaged.
 */
export function parseSavedFile(text: string): LegacySavedGame | undefined {
  const [firstLine, ...checkpointLines] = text.split('\n');
  let replay: Replay;
  try {
    replay = parseReplay(firstLine);
  } catch {
    return undefined;
  }
  const { commandLog } = replay;
  let last: LegacyScore | undefined;
  for (const line of checkpointLines) {
    const parsed = v.safeParse(CHECKPOINT_SCHEMA, parseJson(line));
    if (!parsed.success) continue;
    const { score, moves } = parsed.output;
    if (commandLog.steps + moves.length !== score.steps) continue;
    for (const letter of moves) commandLog.append([DIRECTIONS.find((name) => name[0] === letter)]);
    last = score;
  }
  if (last?.id === undefined) return undefined;
  const { id, name, outcome, score, steps, length } = last;
  return {
    id,
    score: last,
    replay: { ...replay, player: name, result: { outcome, score, steps, length } },
  };
}
