import { hasPar } from '../autopilot/par';
import { UnavailableError, UsageError } from '../common/errors';
import { getCategory, pickCategory } from '../game/leaderboard-category';
import { ModeName, MODES } from '../game/modes';
import { createSetup, Setup } from '../game/setup';
import { createDefaultSeed, getCurrentDay } from '../play/default-seed';
import { isFixedBoard } from '../session/board-records';
import { GameRequest, resolveGameSetup } from '../session/game-setup';
import { PRACTICE_REASONS } from '../session/practice';
import { Session } from '../session/session';
import { Replay } from '../store/files/replay-format';
import { HeldGame } from '../store/saved-games';
import { Attempt, BotPlayer, playAttempt } from './attempt';
import { playInArenas } from './multiplayer';

/** Plays games of one kind until the player leaves. */
export async function playGames(
  session: Session,
  request: GameRequest,
  bot?: BotPlayer,
): Promise<void> {
  const { autopilot, skill, seed } = request;
  const createNext = (): Attempt => ({
    ...createAttempt(resolveGameSetup(request, session), seed !== undefined),
    autopilot,
    skill,
    bot,
  });
  const first = createNext();
  return request.mode === 'arena'
    ? playInArenas(session)
    : playAttempts(session, first, createNext);
}

/** Resumes the latest saved game of `mode`, or of any mode. */
export async function resumeLatestGame(session: Session, mode?: ModeName): Promise<void> {
  const { store, player } = session;
  if (!player.ownerId)
    throw new UnavailableError('games are saved only for players with an SSH key');
  return resumeGame(session, store.savedGames.getLatest(player.ownerId, mode));
}

export async function resumeGame(session: Session, saved: HeldGame): Promise<void> {
  const resumed = await session.store.savedGames.resume(saved, session.runInBackground);
  const { setup } = resumed.replay;
  await playAttempts(session, { setup, category: pickCategory(resumed.score), resumed }, () =>
    createNewBoard(setup),
  );
}

export function isRaceable({ setup }: Replay): boolean {
  return MODES[setup.mode].food === 'gem';
}

export function checkRaceable(replay: Replay): void {
  if (isRaceable(replay)) return;
  throw new UsageError(
    `only a gem game can be raced: in ${replay.setup.mode}, no two runs get the same apples`,
  );
}

/** Plays a replay's board against its ghost. */
export async function raceReplay(session: Session, ghost: Replay): Promise<void> {
  checkRaceable(ghost);
  const setup = reseed(ghost.setup, ghost.setup.seed);
  await playAttempts(session, { ...createAttempt(setup, !isFixedBoard(setup)), ghost }, () =>
    createNewBoard(setup),
  );
}

export function createAttempt(setup: Setup, isSeedExplicit: boolean): Attempt {
  const isOtherDay = setup.mode === 'daily' && setup.seed !== getCurrentDay();
  return {
    setup,
    category: getCategory(setup, isSeedExplicit),
    practiceReason: isOtherDay ? PRACTICE_REASONS.otherDay : undefined,
  };
}

/** Plays until the player leaves. `createNext` returns the attempt that Enter starts, if any. */
export async function playAttempts(
  session: Session,
  first: Attempt,
  createNext: (isWon: boolean) => Attempt | undefined,
): Promise<void> {
  for (let attempt: Attempt | undefined = first; attempt;) {
    const end = await playAttempt(session, attempt);
    if (end.kind === 'leave') return;
    if (session.waitForTurn) await session.waitForTurn();
    attempt = end.kind === 'next' ? createNext(end.isWon) : createRetry(attempt, end.ghost);
  }
}

/** A retry stays on its leaderboard, unless knowing a random board would be an unfair advantage. */
function createRetry(previous: Attempt, ghost?: Replay): Attempt {
  const { setup, category, practiceReason } = createAttempt(
    reseed(previous.setup, previous.setup.seed),
    previous.category.seed !== undefined,
  );
  const isKnownRandomBoard = hasPar(setup) && category.seed === undefined && !isFixedBoard(setup);
  return {
    ...previous,
    setup,
    category,
    ghost,
    resumed: undefined,
    practiceReason: isKnownRandomBoard ? PRACTICE_REASONS.retry : practiceReason,
  };
}

function createNewBoard(previous: Setup): Attempt {
  return createAttempt(reseed(previous, createDefaultSeed(previous.mode)), false);
}

/** Returns `setup` with `seed`, under the current rules of its mode. */
function reseed(setup: Setup, seed: number): Setup {
  const { mode } = setup;
  const { levels, rules } = MODES[mode];
  return levels === 'generated' ? createSetup({ mode }, seed) : { ...setup, seed, rules };
}
