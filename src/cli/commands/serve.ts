import { formatAddress } from '../../server/address';
import { loadHostKey } from '../../server/host-key';
import { DEFAULT_LIMITS } from '../../server/limits';
import { Scheduler } from '../../common/scheduler';
import { openStoreWithProgress } from '../open-store';
import { Lobby } from '../../multiplayer/lobby';
import { Log } from '../../server/log';
import { AddressSettings, WILDCARD_ADDRESSES } from '../../server/public-address';
import { GameServer } from '../../server/server';
import { DisplayFlags } from '../../terminal/capabilities';
import { systemClock } from '../system-clock';
import { createStdoutSink, isSharedTerminal } from '../output';
import { onTerminationSignal, raiseSignal } from '../signals';
import { createRemoteInterpreter } from '../remote';
import { BatchingClock } from '../../server/batching-clock';
import { setFlagsFromString } from 'node:v8';

export interface ServeFlags extends DisplayFlags, AddressSettings {
  readonly port: number;
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
}

/** Hosts the game until a signal asks it to stop. */
export async function runServeCommand(dataDirectory: string, flags: ServeFlags): Promise<void> {
  // V8 would grow its young generation by about 60 MiB under load, for no gain in speed.
  setFlagsFromString('--semi-space-growth-factor=1');
  const stopped = waitForStopSignal();
  const log = new Log(createStdoutSink(), systemClock);
  const store = openStoreWithProgress(dataDirectory, log.writeEvent);
  // With no bans and no claims, a server would let anyone take any name.
  const readError = store.getReadError();
  if (readError) throw readError;
  const hostKey = await loadHostKey(dataDirectory);
  const logFault = (error: unknown): void => log.writeEvent(`fault: ${String(error)}`);
  const clock = new BatchingClock(systemClock, logFault);
  const lobby = new Lobby(clock, flags.maxPlayers);
  const server = new GameServer(hostKey.text, {
    store,
    lobby,
    clock,
    scheduler: new Scheduler(),
    limits: { ...DEFAULT_LIMITS, maxPlayers: flags.maxPlayers, maxPerAddress: flags.maxPerAddress },
    addressSettings: flags,
    interpretCommand: createRemoteInterpreter({ store, lobby }, flags),
    log: log.writeEvent,
  });

  // An uncaught error in one connection must not end the others.
  process.on('uncaughtException', logFault);

  await store.recover();
  const port = await server.listen(flags.host, flags.port);
  void store.sweepReplays();
  const destination = WILDCARD_ADDRESSES.includes(flags.host) ? 'THIS-HOST' : flags.host;
  log.writeLine(`snake-tui is listening on ${formatAddress(flags.host, port)}`);
  log.writeLine(`Connect:  ssh -p ${port} NAME@${destination}`);
  const { publicAddress } = flags;
  if (publicAddress)
    log.writeLine(`Public:   ssh -p ${publicAddress.port ?? port} NAME@${publicAddress.address}`);
  log.writeLine(`Host key: ${hostKey.fingerprint} (ED25519)`);
  if (hostKey.warning) log.writeLine(`Note:     ${hostKey.warning}`);
  // Report invalid level files at startup, before any player opens Setup.
  store.levels.listNames();

  log.writeEvent(`stop: ${await stopped}`);
  await server.stop();
  for (const message of await store.close()) log.writeEvent(`fault: ${message}`);
  // A thread that is blocked writing to a stopped terminal would prevent a normal exit.
  if (!(await log.flush()) && isSharedTerminal(process.stdout)) raiseSignal('SIGTERM');
}

/**
 * Node undoes `nohup` as it starts, but `nohup` also takes the output off the terminal. So a
 * hang-up ends only a server that still writes to one.
 */
function waitForStopSignal(): Promise<string> {
  const hasTerminal = process.stdout.isTTY || process.stderr.isTTY;
  return new Promise((resolve) => {
    onTerminationSignal((signal) => {
      if (signal !== 'SIGHUP' || hasTerminal) resolve(signal);
    });
  });
}
