import { resolve } from 'node:path';
import { withStore } from '../open-store';
import { printLine } from '../output';

export function runBackupCommand(dataDirectory: string, destination: string): Promise<void> {
  return withStore(dataDirectory, async (store) => {
    store.backUp(destination);
    await printLine(`Copied ${resolve(dataDirectory)} to ${resolve(destination)}.`);
  });
}
