import { formatCount } from '../../common/format';
import { describeCategory } from '../../game/leaderboard-category';
import { ModeName, MODES } from '../../game/modes';
import { Leaderboard } from '../../store/leaderboards';
import { formatPlayerName } from '../../store/score';
import { Store } from '../../store/store';
import { detectCapabilities } from '../../terminal/capabilities';
import { withStore } from '../open-store';
import { Flags } from '../options';
import { encodeForTerminal, printAll } from '../output';

const TEXT_ROW_COUNT = 10;
const CHUNK_LENGTH = 32 * 1024;
/** The `version` field of each JSON score. */
const JSON_FORMAT_VERSION = 1;

export interface ReportOptions {
  readonly unicode: boolean;
  readonly mode?: ModeName;
  readonly json?: boolean;
  /** Bounds for a server. Without them, everything is listed. */
  readonly limits?: { readonly leaderboards: number; readonly games: number };
}

export function runScoresCommand(
  dataDirectory: string,
  flags: Flags,
  json?: boolean,
): Promise<void> {
  const { unicode } = detectCapabilities(process.env, flags);
  return withStore(dataDirectory, async (store) => {
    await store.recover();
    await printAll(joinChunks(generateScoreReport(store, { unicode, mode: flags.mode, json })));
  });
}

/** Yields the report in small pieces, each produced only when it is requested. */
export function generateScoreReport(store: Store, options: ReportOptions): Iterable<string> {
  const { unicode, mode, json = false, limits } = options;
  const readError = store.getReadError();
  if (readError) throw readError;
  const leaderboards = limits
    ? store.leaderboards.listPopular(limits.leaderboards, mode)
    : store.leaderboards.list(mode);
  const pieces = json
    ? generateJson(store, leaderboards, limits?.games)
    : generateText(store, leaderboards, mode);
  return pieces.map((piece) => encodeForTerminal(piece, unicode, json));
}

function* joinChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

function* generateJson(
  store: Store,
  leaderboards: Iterable<Leaderboard>,
  maxGames?: number,
): Generator<string> {
  let isEmpty = true;
  for (const { category } of leaderboards) {
    const allGames = store.leaderboards.iterateGames(category);
    // A server interleaves reports, so it must not hold a query open.
    const games = maxGames ? allGames.take(maxGames).toArray() : allGames;
    const listedPlayers = new Set<string>();
    let rank = 0;
    for (const score of games) {
      const player = JSON.stringify([score.name, score.guest]);
      const replay =
        !listedPlayers.has(player) && store.replays.exists(score) ? score.replay : undefined;
      listedPlayers.add(player);
      yield `${isEmpty ? '[' : ','}\n${JSON.stringify({ rank: ++rank, version: JSON_FORMAT_VERSION, ...score, replay })}`;
      isEmpty = false;
    }
  }
  yield isEmpty ? '[]\n' : '\n]\n';
}

function* generateText(
  store: Store,
  leaderboards: Iterable<Leaderboard>,
  mode?: ModeName,
): Generator<string> {
  let isEmpty = true;
  for (const leaderboard of leaderboards) {
    yield (isEmpty ? '' : '\n') + formatLeaderboard(store, leaderboard);
    isEmpty = false;
  }
  if (mode && !MODES[mode].isRanked) yield `No scores: ${mode}s are not ranked.\n`;
  else if (isEmpty) yield `No ${mode ? `${mode} ` : ''}scores yet.\n`;
}

/** The name goes last, where its display width cannot misalign the columns. */
function formatLeaderboard({ leaderboards }: Store, { category, gameCount }: Leaderboard): string {
  const rows = leaderboards.listBests(category, TEXT_ROW_COUNT);
  const hasPar = rows.some(({ par }) => par !== undefined);
  const formatRow = (...cells: (string | number)[]): string => {
    const [rank, score, steps, par, date, name] = cells.map(String);
    const numericCells = (hasPar ? [score, steps, par] : [score, steps]).map((cell) =>
      cell.padStart(8),
    );
    return `${rank.padStart(4)} ${numericCells.join(' ')}  ${date.padEnd(10)}  ${name}\n`;
  };
  const lines = rows.map((row, index) =>
    formatRow(
      index + 1,
      row.score,
      row.steps,
      row.par ?? '',
      row.date.slice(0, 10),
      formatPlayerName(row),
    ),
  );
  const heading = `${describeCategory(category)} (${formatCount(gameCount, 'game')})\n`;
  return heading + formatRow('Rank', 'Score', 'Steps', 'Par', 'Date', 'Name') + lines.join('');
}
