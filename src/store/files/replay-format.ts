import * as v from 'valibot';
import { DIRECTIONS } from '../../game/direction';
import { computeChecksum } from '../../common/hash';
import { runToCompletion, Work } from '../../common/scheduler';
import { parseLevel } from '../../game/level-parser';
import { MIN_SIZE } from '../../game/limits';
import { CLASSIC_RULES, MODES } from '../../game/modes';
import { Result } from '../../game/result';
import { Setup } from '../../game/setup';
import { Commands } from '../../game/state';
import { MAX_LOGGED_STEPS, CommandLog } from '../../game/command-log';
import { parseJson } from './file-io';
import * as schemas from './schemas';

export interface Replay {
  readonly player: string;
  readonly setup: Setup;
  readonly commandLog: CommandLog;
  readonly result: Result;
}

const FORMAT = 'snake-tui replay';
const VERSION = 2;
const MAX_LEVELS = 100;
/** One for each direction, in the order of `DIRECTIONS`. */
const LETTERS = 'RDLU';
const LETTER_COMMANDS: Commands = DIRECTIONS;
const RUNS_PER_SLICE = 10_000;
const ZERO_CODE = '0'.charCodeAt(0);

const POSITIVE = schemas.createIntegerSchema({ min: 1, max: MAX_LOGGED_STEPS });

const RULES_SCHEMA = v.strictObject({
  growth: POSITIVE,
  haste: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  bonusEvery: v.optional(POSITIVE),
  roundSteps: v.optional(POSITIVE),
  maxRounds: v.optional(POSITIVE),
});

/** Parsing puts the keys in this order, and checksums depend on it. */
const FILE_SCHEMA = v.strictObject({
  format: v.literal(FORMAT),
  version: v.picklist([1, VERSION]),
  player: schemas.name,
  setup: v.strictObject({
    mode: schemas.mode,
    speed: schemas.speed,
    gems: schemas.gems,
    size: schemas.createSizeSchema({ width: 1, height: 1 }),
    wrap: v.boolean(),
    seed: schemas.seed,
    firstStage: schemas.count,
    levels: v.pipe(
      v.array(v.strictObject({ name: schemas.name, rows: v.array(v.string()) })),
      v.maxLength(MAX_LEVELS),
    ),
    // Version 1 has none.
    rules: v.optional(RULES_SCHEMA),
  }),
  result: v.strictObject(schemas.resultFields),
  commands: v.array(v.string()),
  checksum: v.string(),
});

type ReplayFile = v.InferOutput<typeof FILE_SCHEMA>;

/** Returns whether `text` starts as `formatReplay` writes, or is a replay with reordered keys. */
export function looksLikeReplay(text: string): boolean {
  const prefixPattern = new RegExp(`^\\s*\\{\\s*"format":\\s*"${FORMAT}"`);
  return prefixPattern.test(text) || v.is(v.object({ format: v.literal(FORMAT) }), parseJson(text));
}

/** Commands after `result.steps`, which an exception inside a step can leave, are omitted. */
export function formatReplay({ player, setup, commandLog, result }: Replay): string {
  checkStepCount(commandLog.steps);
  const commands = Array.from({ length: getSnakeCount(setup) }, (_, snakeId) =>
    encodeCommands(commandLog, snakeId, Math.min(commandLog.steps, result.steps)),
  );
  const fields = { format: FORMAT, version: VERSION, player, setup, result, commands };
  const file = v.parse(FILE_SCHEMA, { ...fields, checksum: '' });
  return `${JSON.stringify({ ...file, checksum: computeFileChecksum(file) }, null, 1)}\n`;
}

/** Throws an error that states why `text` is not a valid replay. */
export function parseReplay(text: string): Replay {
  return runToCompletion(decodeReplay(text));
}

/** The same as `parseReplay`, in slices. */
export function* decodeReplay(text: string): Work<Replay> {
  if (!looksLikeReplay(text)) throw new Error('not a snake-tui replay');
  const json = parseJson(text);
  if (json === undefined) throw new Error('the replay is cut short or damaged');
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), json)) {
    throw new Error(
      `a version ${json.version} replay needs a newer snake-tui; this one reads up to ${VERSION}`,
    );
  }
  const parsed = v.safeParse(FILE_SCHEMA, json, { abortEarly: true });
  if (!parsed.success) throw createDamagedError(`${v.getDotPath(parsed.issues[0])} is not valid`);

  const { player, result, commands, checksum } = parsed.output;
  const setup = { rules: CLASSIC_RULES, ...parsed.output.setup };
  checkStepCount(result.steps);
  if (checksum !== computeFileChecksum(parsed.output))
    throw createDamagedError('its checksum does not match');
  if (!isPlayable(setup) || commands.length !== getSnakeCount(setup))
    throw createDamagedError('setup is not valid');
  return { player, setup, result, commandLog: yield* decodeCommands(commands, result.steps) };
}

/** Returns the replay `text` with another `player`. A damaged replay is returned unchanged. */
export function setReplayPlayer(text: string, player: string): string {
  try {
    return formatReplay({ ...parseReplay(text), player });
  } catch {
    return text;
  }
}

function createDamagedError(detail: string): Error {
  return new Error(`the replay has been edited or damaged: ${detail}`);
}

function checkStepCount(steps: number): void {
  if (steps <= MAX_LOGGED_STEPS) return;
  throw new Error(`a replay holds at most ${MAX_LOGGED_STEPS} steps, and this game has ${steps}`);
}

/** Covers the values only, so that line ends, indentation and key order have no effect. */
function computeFileChecksum(file: ReplayFile): string {
  return computeChecksum(JSON.stringify({ ...file, checksum: '' }));
}

function getSnakeCount({ mode }: Setup): number {
  return MODES[mode].players === 'duel' ? 2 : 1;
}

function isPlayable({ mode, size, levels, firstStage, wrap }: Setup): boolean {
  if (MODES[mode].players === 'arena' || firstStage >= Math.max(1, levels.length)) return false;
  if (levels.length === 0) return size.width >= MIN_SIZE.width && size.height >= MIN_SIZE.height;
  const isRoundTripSafe = ({ rows }: Setup['levels'][number]): boolean =>
    parseLevel(rows.join('\n'), '', wrap).rows.join() === rows.join();
  return MODES[mode].players === 'solo' && levels.every(isRoundTripSafe);
}

/** One snake's commands as runs: `R12D` is twelve steps right, then one down. */
function encodeCommands(commandLog: CommandLog, snakeId: number, stepCount: number): string {
  // A run never takes more bytes than it has steps.
  const bytes = Buffer.allocUnsafe(stepCount);
  let length = 0;
  for (let step = 0, start = 0; step < stepCount; start = step) {
    const command = commandLog.getCommand(step, snakeId);
    while (step < stepCount && commandLog.getCommand(step, snakeId) === command) step++;
    bytes[length++] = LETTERS.charCodeAt(LETTER_COMMANDS.indexOf(command));
    if (step - start > 1) length += bytes.write(String(step - start), length, 'latin1');
  }
  return bytes.toString('latin1', 0, length);
}

function* decodeCommands(commands: string[], stepCount: number): Work<CommandLog> {
  const commandLog = new CommandLog();
  for (const [snakeId, runs] of commands.entries()) {
    let step = 0;
    for (let index = 0, runCount = 1; index < runs.length; runCount++) {
      if (runCount % RUNS_PER_SLICE === 0) yield;
      const direction = DIRECTIONS[LETTERS.indexOf(runs[index++])];
      let runLength = 0;
      for (let digit; (digit = runs.charCodeAt(index) - ZERO_CODE) >= 0 && digit <= 9; index++)
        runLength = 10 * runLength + digit;
      const start = step;
      step += runLength || 1;
      if (!direction) throw createDamagedError(`commands has a letter other than ${LETTERS}`);
      if (step <= stepCount) commandLog.write(snakeId, direction, start, step);
    }
    if (step !== stepCount)
      throw createDamagedError(`commands holds ${step} steps, but result.steps is ${stepCount}`);
  }
  commandLog.steps = stepCount;
  return commandLog;
}
