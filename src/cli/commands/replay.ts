import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../../common/errors';
import { getResult } from '../../game/result';
import { createGame } from '../../game/start';
import { runHeadless, endWithLog } from '../../play/headless';
import { createReplayController } from '../../play/controller';
import { checkRaceable, raceReplay } from '../../scenes/play';
import { watchReplay } from '../../scenes/replay';
import { runToCompletion } from '../../common/scheduler';
import { checkDrawable } from '../../render/layout';
import { ReplayRecorder } from '../../store/files/replay-recorder';
import { readReplay } from '../../store/files/replay-file';
import { Replay } from '../../store/files/replay-format';
import { Flags } from '../options';
import { printAll } from '../output';
import { hasHalfBlocks, runLocalScene } from './play';
import { formatResultLine } from './simulate';

export interface ReplayFlags extends Flags {
  readonly verify?: boolean;
  readonly race?: boolean;
}

export async function runReplayCommand(
  getDataDirectory: () => string,
  flags: ReplayFlags,
  file?: string,
): Promise<void> {
  if (flags.verify && flags.race) throw new UsageError('give --verify or --race, not both');
  const unexpected = flags.name === undefined ? flags.record && '--record' : '--name';
  if (unexpected && !flags.race)
    throw new UsageError(`${unexpected} is a game option: replay takes it only with --race`);
  const recorded = await (file === undefined
    ? new ReplayRecorder(getDataDirectory()).readLastReplay()
    : readReplay(file));
  if (flags.verify) return verifyReplay(recorded, file ?? 'last.replay');
  if (flags.race) checkRaceable(recorded);
  checkDrawable(recorded.setup.size, hasHalfBlocks(flags));
  await runLocalScene(getDataDirectory(), flags, (session) =>
    flags.race ? raceReplay(session, recorded) : watchReplay(session, recorded, file === undefined),
  );
}

async function verifyReplay(
  { setup, commandLog, player, result }: Replay,
  path: string,
): Promise<void> {
  const game = createGame(setup);
  const controllers = game.snakes.map(() => createReplayController(player, commandLog));
  const actual = getResult(
    game,
    runToCompletion(runHeadless(game, controllers, endWithLog(commandLog, result.outcome))),
  );
  await printAll([formatResultLine(setup, actual)]);
  if (!isDeepStrictEqual(actual, result)) {
    throw new Error(`${path}: the result differs from the recorded ${JSON.stringify(result)}`);
  }
}
