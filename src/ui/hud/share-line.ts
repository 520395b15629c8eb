import { formatCount } from '../../common/format';
import { getMedal } from '../../game/result';
import { Score } from '../../store/score';

/** Formats a daily game as one line to share. */
export function formatShareLine({ level = '', outcome, score, steps, par }: Score): string {
  const result =
    outcome === 'won' && par
      ? `won ${getMedal(steps, par)} in ${formatCount(steps, 'step')}, par ${par}`
      : `${outcome} with ${score} points in ${formatCount(steps, 'step')}`;
  return `snake-tui ${level.toLowerCase()}: ${result}`;
}
