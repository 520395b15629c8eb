import { MS_PER_DAY } from '../../game/daily';

const MS_PER_MINUTE = 60_000;

/** Formats the time until the next daily board, as in `7 h 12 min`. */
export function formatDailyTimeLeft(): string {
  const minutes = Math.ceil((MS_PER_DAY - (Date.now() % MS_PER_DAY)) / MS_PER_MINUTE);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
