import { Clock } from '../common/clock';
import { UnavailableError } from '../common/errors';
import { Work } from '../common/scheduler';
import { QuitError } from '../keyboard/keyboard';
import { PublicAddress } from '../multiplayer/invitation';
import { Lobby } from '../multiplayer/lobby';
import { Bios } from '../play/bios';
import { ReplayRecorder } from '../store/files/replay-recorder';
import { Store } from '../store/store';
import { ExitMessages } from './exit-messages';
import { Player } from './player';

/** What a page needs in order to draw and to read keys. */
export interface SessionIo {
  readonly terminal: Bios;
  readonly clock: Clock;
  /** The custom steering keys: up, left, down and right. Setup can change them. */
  customKeys?: string;
  /** On a server, resolves when this connection may handle its next key in a page. */
  readonly waitForTurn?: () => Promise<void>;
}

/** What a server provides to each of its sessions. */
export interface ServerHost {
  readonly lobby: Lobby;
  readonly getPublicAddress: () => PublicAddress;
  /** Restarts the connection's idle timeout, as a key does. */
  readonly resetIdleTimeout: () => void;
}

/** A local session records replay files, and a hosted one has a lobby. */
export type SessionHost =
  | { readonly replayRecorder: ReplayRecorder; readonly lobby?: undefined }
  | (ServerHost & { readonly replayRecorder?: undefined });

/** One player at one terminal. A server holds one for each connection, so it has no globals. */
export type Session = SessionIo &
  SessionHost & {
    readonly store: Store;
    readonly player: Player;
    readonly exitMessages: ExitMessages;
    /** Runs `work` in this player's share of the background time. */
    readonly runInBackground: <Result>(work: Work<Result>, signal?: AbortSignal) => Promise<Result>;
  };

export type Scene = (session: Session) => Promise<void>;

/** Runs a scene to its end. Quitting is a normal end. */
export async function runSession(session: Session, scene: Scene): Promise<void> {
  session.customKeys ??= session.player.profile.getData().settings.keys;
  using _membership = session.lobby?.addMember(session.player);
  try {
    await scene(session);
  } catch (error) {
    if (!(error instanceof QuitError)) throw error;
  }
}

export function getLobby(host: SessionHost): Lobby {
  return getServerHost(host).lobby;
}

export function getServerHost(host: SessionHost): ServerHost {
  if (host.lobby) return host;
  throw new UnavailableError('that needs other players: run "snake-tui serve" and connect to it');
}
