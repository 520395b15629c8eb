import { ArenaScoreboard, Death, getRank, RoundEntry } from '../../play/arena-scoreboard';
import { MatchClient } from '../../play/match-client';
import { STYLE, WALL_COLOR } from '../../render/theme';
import { Color, createAttribute } from '../../screen/attribute';
import { fitName } from '../../screen/names';
import { COLUMN_COUNT } from '../../screen/screen';
import { createText, formatBorderLabel, StyledText } from '../widgets/styled-text';

export const OWN_STYLE = createAttribute(Color.Black, Color.LightGrey);
const KILL_STYLE = createAttribute(Color.Black, Color.Green);
const REJOIN_MESSAGE = createText(' Welcome back: you join in a moment ', STYLE.prompt);
/** Two names of this width fit in a message. */
const MESSAGE_NAME_WIDTH = 10;

/** The parts of the arena's HUD that change only with the scoreboard. */
export interface ArenaTexts {
  readonly revision: number;
  /** Of the client's own or followed snake, or else of the leader. */
  readonly score: number;
  readonly rank: StyledText;
  readonly roster: StyledText;
  /** The latest recent death that involves the player. A spectator is told of every death. */
  readonly message?: StyledText;
  /** The cause of the client's own recent death. */
  readonly ownCause?: string;
}

const textCache = new WeakMap<MatchClient, ArenaTexts>();
/** By width. Every client in an arena shows the same names. */
const fittedNameCache = new WeakMap<RoundEntry, string[]>();

export function getArenaTexts(client: MatchClient, scoreboard: ArenaScoreboard): ArenaTexts {
  let texts = textCache.get(client);
  if (texts?.revision !== scoreboard.revision)
    textCache.set(client, (texts = formatArenaTexts(client, scoreboard)));
  return texts;
}

function formatArenaTexts(client: MatchClient, scoreboard: ArenaScoreboard): ArenaTexts {
  const { revision, recentDeaths, standings, lastRound, isBetweenRounds } = scoreboard;
  const finalEntries = isBetweenRounds ? lastRound?.entries : undefined;
  const entries = finalEntries?.filter(({ hasSnake }) => hasSnake) ?? standings;
  const controller = client.controllers.at(0) ?? client.followed;
  const focus = controller
    ? (finalEntries?.find((entry) => entry.controller === controller) ??
      scoreboard.findEntry(controller))
    : entries.at(0);
  const own = client.isPlayer ? focus : undefined;
  const death = recentDeaths.findLast(
    ({ victim, rival }) => !client.isPlayer || (own && (victim === own || rival === own)),
  );
  const ownDeath = recentDeaths.findLast(({ victim }) => victim === own);
  return {
    revision,
    score: focus?.score ?? 0,
    rank: formatRank(entries, focus, !controller),
    roster: formatRoster(client, entries, controller && focus),
    message:
      own && !own.hasSnake && !client.isAway ? REJOIN_MESSAGE : death && formatDeath(death, own),
    ownCause: ownDeath && describeCause(ownDeath, true),
  };
}

function formatRank(
  entries: readonly RoundEntry[],
  focus: RoundEntry | undefined,
  isLeader: boolean,
): StyledText {
  if (!focus || !entries.includes(focus)) return [];
  if (isLeader) return focus.score > 0 ? formatBorderLabel('1.', getFittedName(focus, 9)) : [];
  return formatBorderLabel('Rank', `${getRank(entries, focus)}/${entries.length}`);
}

/** Each entry has a fixed width, so that a point redraws only its digits. */
function formatRoster(
  client: MatchClient,
  entries: readonly RoundEntry[],
  focus?: RoundEntry,
): StyledText {
  const width = Math.floor((COLUMN_COUNT - 2) / Math.max(3, entries.length));
  return entries.flatMap((entry) => {
    const { score, snakeId } = entry;
    const name = getFittedName(entry, width - 3 - Math.max(3, String(score).length));
    const text = `${name} ${score} `.padEnd(width - 1);
    if (entry === focus) return createText(` ${text}`, OWN_STYLE);
    // A swatch, because text in some snake colors is unreadable on the border.
    const swatchStyle = createAttribute(client.getSnakeStyle(snakeId).color, WALL_COLOR);
    return [...createText('█', swatchStyle), ...createText(text, STYLE.value)];
  });
}

function formatDeath(death: Death, own?: RoundEntry): StyledText {
  const { victim, rival, crash } = death;
  if (victim === own) return createText(` You ${describeCause(death, true)} `, STYLE.crash);
  const name = getFittedName(victim, MESSAGE_NAME_WIDTH);
  if (!own || rival !== own)
    return createText(` ${name} ${describeCause(death, false)} `, STYLE.prompt);
  return crash.cause === 'rival'
    ? createText(` ${name} ran into you: +${crash.rivalPoints ?? 0} `, KILL_STYLE)
    : createText(` You hit ${name} head-on `, STYLE.crash);
}

/** Returns the predicate of a sentence whose subject is the victim. */
function describeCause({ crash, rival }: Death, isOwn: boolean): string {
  const rivalName = rival ? getFittedName(rival, MESSAGE_NAME_WIDTH) : 'a rival';
  switch (crash.cause) {
    case 'wall':
      return 'hit the wall';
    case 'itself':
      return isOwn ? 'bit your own body' : 'bit their own body';
    case 'rival':
      return `ran into ${rivalName}`;
    case 'head-on':
      return `hit ${rivalName} head-on`;
  }
}

function getFittedName(entry: RoundEntry, width: number): string {
  const names = fittedNameCache.getOrInsertComputed(entry, () => []);
  return (names[width] ??= fitName(entry.name, width));
}
