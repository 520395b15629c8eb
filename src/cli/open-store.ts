import { getMonotonicMs } from '../common/clock';
import { openStore, Store } from '../store/store';
import { formatError } from './output';

/** An import that finishes sooner than this shows no progress. */
const PROGRESS_INTERVAL_MS = 1000;

/** Opens the store, and reports an import's progress and warnings on standard error. */
export function openStoreWithProgress(
  dataDirectory: string,
  onLaterWarning?: (message: string) => void,
): Store {
  const printWarning = (message: string): void => void process.stderr.write(formatError(message));
  let onWarning = printWarning;
  let reportedMs = getMonotonicMs();
  const store = openStore(dataDirectory, {
    onWarning: (message) => onWarning(message),
    onProgress(fileName, fraction) {
      if (getMonotonicMs() - reportedMs < PROGRESS_INTERVAL_MS) return;
      reportedMs = getMonotonicMs();
      printWarning(`importing ${fileName}: ${Math.floor(fraction * 100)}%`);
    },
  });
  onWarning = onLaterWarning ?? printWarning;
  return store;
}

/** Runs a command on a store that must be readable, and closes it. */
export async function withStore(
  dataDirectory: string,
  command: (store: Store) => Promise<void> | void,
): Promise<void> {
  const store = openStoreWithProgress(dataDirectory);
  try {
    const readError = store.getReadError();
    if (readError) throw readError;
    await command(store);
  } finally {
    await store.close();
  }
}
