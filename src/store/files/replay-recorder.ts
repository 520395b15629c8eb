import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UnavailableError } from '../../common/errors';
import { compareResults } from '../../game/result';
import { replaceFile } from './file-io';
import { readReplay, recordTo } from './replay-file';
import { formatReplay, Replay } from './replay-format';

export const LAST_REPLAY_FILE = 'last.replay';

interface Recording {
  readonly replay: Replay;
  readonly isHuman: boolean;
}

/** Writes a person's last game to `last.replay`, and the best game of this run to `recordPath`. */
export class ReplayRecorder {
  private readonly lastPath: string;
  private best?: Recording;

  constructor(
    dataDirectory: string,
    private readonly recordPath?: string,
  ) {
    this.lastPath = join(dataDirectory, LAST_REPLAY_FILE);
  }

  async readLastReplay(): Promise<Replay> {
    if (existsSync(this.lastPath)) return readReplay(this.lastPath);
    throw new UnavailableError('there is no last game to replay; play one, or name a replay file');
  }

  /** Returns one promise for each file, so that one failure does not hide the other write. */
  record(recording: Recording): Promise<void>[] {
    const { recordPath, best } = this;
    const writes = recording.isHuman ? [this.writeLastReplay(recording.replay)] : [];
    if (!recordPath || (best && compareRecordings(recording, best) >= 0)) return writes;
    this.best = recording;
    return [...writes, recordTo(recordPath, recording.replay)];
  }

  private async writeLastReplay(replay: Replay): Promise<void> {
    await replaceFile(this.lastPath, formatReplay(replay));
  }
}

/** A person's game comes before the autopilot's, and a win before any other. */
function compareRecordings(a: Recording, b: Recording): number {
  const getPriority = ({ isHuman, replay }: Recording): number =>
    2 * Number(isHuman) + Number(replay.result.outcome === 'won');
  return getPriority(b) - getPriority(a) || compareResults(a.replay.result, b.replay.result);
}
