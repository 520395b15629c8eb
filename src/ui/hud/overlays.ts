import { formatCount } from '../../common/format';
import { Crash, Game } from '../../game/state';
import { Controllers } from '../../play/controller';
import { MatchClient } from '../../play/match-client';
import { STYLE } from '../../render/theme';
import { Color } from '../../screen/attribute';
import { fitText } from '../../screen/text';
import { createNotice, Dialog } from '../widgets/dialog';
import { getKeyNames } from '../widgets/key-names';
import { createText, formatKeyHints, StyledText } from '../widgets/styled-text';
import { createArenaResultsDialog } from './arena-results';
import { HudData } from './hud-data';

export const SOLO_SNAKE_NAME = 'The snake';

const CRASH_DESCRIPTIONS: Readonly<Record<Crash['cause'], string>> = {
  wall: 'hit the wall',
  itself: 'bit its own body',
  rival: 'ran into the other snake',
  'head-on': 'crashed head-on',
};

/** Returns the dialog that covers the board during a match, if any. */
export function getOverlayDialog(
  client: MatchClient,
  { room, practiceReason }: HudData,
): Dialog | undefined {
  const { state, controllers, seating } = client.match;
  if (state.kind === 'roundEnd' && seating.scoreboard?.lastRound)
    return createArenaResultsDialog(client, seating.scoreboard, seating.scoreboard.lastRound);
  if (client.isAway)
    return createNotice('AWAY', Color.LightCyan, createText('Press any key to come back'));
  switch (state.kind) {
    case 'roundEnd':
      return createRoundEndDialog(state.snapshot, controllers);
    case 'waiting':
      return room && room.memberCount > 1 ? createRematchDialog() : undefined;
    case 'paused':
      // A spectator pauses in order to see the board.
      return client.isPlayer ? createPauseDialog(client, practiceReason) : undefined;
    case 'countdown':
      return createCountdownDialog(state.remaining);
    default:
      return undefined;
  }
}

function createCountdownDialog(remaining: number): Dialog {
  const text = `Get ready: ${remaining}`;
  return {
    ...createNotice('DUEL', Color.LightCyan, createText(text, STYLE.strong)),
    fallback: createText(`  ${text}  `, STYLE.crash),
  };
}

function createPauseDialog(
  { isConfirmingQuit, customKeys, options }: MatchClient,
  practiceReason?: string,
): Dialog {
  const { steer, pause, quit, restart } = getKeyNames(customKeys);
  const keys = {
    [pause]: 'resume',
    ...(options.restart && { [restart]: 'restart' }),
    Esc: 'leave',
    [quit]: 'quit',
  };
  const lines = isConfirmingQuit
    ? [
        createText('Quit? Press Q again.', STYLE.strong),
        createText(`Steer or press ${pause} to play on.`),
      ]
    : [formatKeyHints({ [steer]: 'steer and resume' }), formatKeyHints(keys)];
  if (practiceReason) lines.push(createText(`Practice: ${practiceReason}`, STYLE.notable));
  return createNotice('PAUSED', Color.LightCyan, ...lines);
}

function createRematchDialog(): Dialog {
  const text = createText('Waiting for the rival to ask for a rematch too', STYLE.strong);
  return createNotice('ROOM', Color.LightCyan, text);
}

function createRoundEndDialog(game: Game, controllers: Controllers): Dialog {
  const causes = describeRoundEnd(game, controllers);
  if (game.mode.players === 'duel') {
    const winner = controllers[game.roundOutcome === 'won' ? 0 : 1]?.name;
    const title = game.roundOutcome === 'drawn' ? 'DRAW' : `Round to ${winner}`;
    return createNotice(title, Color.LightCyan, ...causes, formatRoundTally(game, controllers));
  }
  if (game.roundOutcome === 'lost') {
    const lives = createText(`${formatCount(game.lives, 'life', 'lives')} left`);
    return createNotice('OUCH', Color.LightRed, ...causes, lives);
  }
  const nextLevel = createText(
    `Next: ${fitText(game.setup.levels[game.stage + 1].name, 32)}`,
    STYLE.strong,
  );
  return createNotice('LEVEL CLEAR', Color.LightGreen, nextLevel);
}

export function describeRoundEnd({ snakes }: Game, controllers: Controllers): StyledText[] {
  const crashes = snakes.flatMap(({ crash, id }) =>
    crash ? `${controllers[id]?.name} ${CRASH_DESCRIPTIONS[crash.cause]}` : [],
  );
  const timeout = `Time is up, at lengths ${snakes.map(({ body }) => body.length).join(' and ')}`;
  return (crashes.length > 0 ? crashes : [timeout]).map((text) => createText(text, STYLE.strong));
}

export function formatRoundTally({ wins }: Game, [first, second]: Controllers): StyledText {
  return createText(`${first?.name} ${wins[0]} - ${wins[1]} ${second?.name}`);
}
