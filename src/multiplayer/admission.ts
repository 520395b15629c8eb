import { UnavailableError } from '../common/errors';
import { Skill } from '../game/modes';
import { MatchClient } from '../play/match-client';

/** The cost of a step beyond its frame, in frames, measured on the largest board. */
const FRAMES_PER_FOOD = 0.001;
const FRAMES_PER_DECISION: Readonly<Record<Skill, number>> = { easy: 0, normal: 0.2, hard: 4 };
/** The frames a second that one player slot pays for. A player in a full arena costs about this. */
const FRAMES_PER_SLOT = 13;
/** However low `--max-players` is, any single game fits. */
const MIN_SLOT_COUNT = 100;

/**
 * Throws if the server has no slots for `newClient`. A costly game takes several slots, and such
 * extra slots are limited to half of them.
 */
export function checkAdmission(
  clients: readonly MatchClient[],
  newClient: MatchClient,
  maxPlayers: number,
): void {
  const slotCount = Math.max(MIN_SLOT_COUNT, maxPlayers);
  const ownExtraSlots = getExtraSlotCount(newClient);
  const extraSlots = clients.reduce(
    (sum, client) => sum + getExtraSlotCount(client),
    ownExtraSlots,
  );
  const isFull = clients.length + 1 + extraSlots > slotCount;
  if (ownExtraSlots > 0 && (isFull || extraSlots > slotCount / 2)) {
    throw new UnavailableError(
      'the server is at its limit of fast games and strong opponents; try a lower speed or skill, or later',
    );
  }
  if (isFull)
    throw new UnavailableError(`all ${slotCount} player slots are in use; try again later`);
}

function getExtraSlotCount({ match, isPlayer }: MatchClient): number {
  const { speed, gems } = match.game.setup;
  const { opponentSkill, maxSpeed = speed } = match.options;
  const decisionFrames = opponentSkill && isPlayer ? FRAMES_PER_DECISION[opponentSkill] : 0;
  const framesPerSecond = maxSpeed * (1 + FRAMES_PER_FOOD * gems + decisionFrames);
  return Math.max(0, framesPerSecond / FRAMES_PER_SLOT - 1);
}
