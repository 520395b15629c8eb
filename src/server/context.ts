import { Clock } from '../common/clock';
import { Scheduler } from '../common/scheduler';
import { Lobby } from '../multiplayer/lobby';
import { Scene } from '../session/session';
import { Store } from '../store/store';
import { Capabilities, Environment } from '../terminal/capabilities';
import { Limits } from './limits';
import { AddressSettings } from './public-address';

/** The server's response to a client's command. */
export type Reply =
  | {
      readonly kind: 'play';
      readonly scene: Scene;
      readonly capabilities: Capabilities;
      readonly customKeys?: string;
    }
  /** `chunks` is consumed in background time, so each chunk must be quick to produce. */
  | { readonly kind: 'print'; readonly chunks: Iterable<string> }
  | { readonly kind: 'error'; readonly message: string; readonly exitStatus: number };

export type CommandInterpreter = (command: string, env: Environment) => Reply;

/** What every connection to one server shares. */
export interface ServerContext {
  readonly store: Store;
  readonly lobby: Lobby;
  readonly clock: Clock;
  readonly scheduler: Scheduler;
  readonly limits: Limits;
  readonly addressSettings: AddressSettings;
  readonly interpretCommand: CommandInterpreter;
  readonly log: (line: string) => void;
}
