import { ArenaScoreboard, getRank, RoundEntry, RoundSummary } from '../../play/arena-scoreboard';
import { MatchClient } from '../../play/match-client';
import { STYLE } from '../../render/theme';
import { Color } from '../../screen/attribute';
import { fitName } from '../../screen/names';
import { createNotice, Dialog } from '../widgets/dialog';
import { createText, StyledText } from '../widgets/styled-text';

const NAME_WIDTH = 16;
const LEFT_MARK = ' (left)';
/** Those who left with points are listed too, while this many rows leave space for them. */
const MAX_ROW_COUNT = 10;

/** Returns the dialog that ends an arena round. */
export function createArenaResultsDialog(
  client: MatchClient,
  scoreboard: ArenaScoreboard,
  summary: RoundSummary,
): Dialog {
  const { entries, roundNumber } = summary;
  const ownController = client.controllers.at(0) ?? client.followed;
  const presentCount = entries.filter(({ controller }) => controller).length;
  const omitted = entries
    .filter(({ controller }) => !controller)
    .slice(MAX_ROW_COUNT - presentCount);
  const formatEntry = (entry: RoundEntry): StyledText => {
    const { name, controller, score, killCount } = entry;
    const label = fitName(name, NAME_WIDTH) + (controller ? '' : LEFT_MARK);
    const isOwn = controller && controller === ownController;
    const rank = `${isOwn ? '»' : ' '} ${getRank(entries, entry)}`;
    const row = formatRow(rank, label, score, killCount, scoreboard.getWinCount(entry));
    return createText(row, isOwn ? STYLE.strong : STYLE.text);
  };
  return createNotice(
    'ROUND OVER',
    Color.LightCyan,
    createText(getHeadline(client, summary), STYLE.notable),
    [],
    createText(formatRow('', 'Name', 'Score', 'Kills', 'Rounds won'), STYLE.key),
    ...entries.filter((entry) => !omitted.includes(entry)).map(formatEntry),
    [],
    createText(`Round ${roundNumber + 1} starts in a few seconds`),
  );
}

function getHeadline({ controllers }: MatchClient, summary: RoundSummary): string {
  const { winner, entries, roundNumber } = summary;
  if (!winner) return `Round ${roundNumber} ${entries.length > 1 ? 'is drawn' : 'had no rival'}`;
  const isOwn = winner.controller && controllers.includes(winner.controller);
  return `${isOwn ? 'You win' : `${fitName(winner.name, NAME_WIDTH)} wins`} round ${roundNumber}`;
}

function formatRow(...cells: (string | number)[]): string {
  const [rank, name, score, killCount, winCount] = cells.map(String);
  const figures = score.padStart(6) + killCount.padStart(7) + winCount.padStart(12);
  return `${rank.padEnd(5)}${name.padEnd(NAME_WIDTH + LEFT_MARK.length)}${figures}`;
}
