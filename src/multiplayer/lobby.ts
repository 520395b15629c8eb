import { Clock } from '../common/clock';
import { UnavailableError } from '../common/errors';
import { describeCategory, getCategory } from '../game/leaderboard-category';
import { ModeName } from '../game/modes';
import { GameOptions } from '../game/setup';
import { MatchClient } from '../play/match-client';
import { foldCase, normalizeName } from '../store/name-normalization';
import { PlayerIdentity } from '../store/score';
import { HudData } from '../ui/hud/hud-data';
import { checkAdmission } from './admission';
import { PublicArenas } from './public-arenas';
import { Room } from './room';

export interface LobbyMember {
  getIdentity(): PlayerIdentity;
}

/** A member's presence in a match, as a player or a spectator. */
export interface MatchParticipation {
  readonly client: MatchClient;
  readonly hudData: HudData;
}

/** What anyone on the server may know about a member. These are the fields of `who --json`. */
export interface Presence extends PlayerIdentity {
  readonly doing: string;
  /** These two are defined only for a game that can be watched. */
  readonly mode?: ModeName;
  readonly score?: number;
}

/** A server's connected players, rooms and arenas. */
export class Lobby {
  readonly members = new Set<LobbyMember>();
  readonly arenas: PublicArenas;
  /** By normalized name. Waiting spectators poll it. */
  private readonly membersByName = new Map<string, Set<LobbyMember>>();
  private readonly participations = new Map<LobbyMember, MatchParticipation>();
  private readonly rooms = new Map<string, Room>();

  constructor(
    private readonly clock: Clock,
    private readonly maxPlayers: number,
  ) {
    this.arenas = new PublicArenas(clock);
  }

  /** Lists `member` until the result is disposed. */
  addMember(member: LobbyMember): Disposable {
    const key = normalizeName(member.getIdentity().name);
    const namesakes = this.membersByName.getOrInsertComputed(key, () => new Set());
    namesakes.add(member);
    this.members.add(member);
    const remove = (): void => {
      this.members.delete(member);
      namesakes.delete(member);
      if (namesakes.size === 0) this.membersByName.delete(key);
    };
    return { [Symbol.dispose]: remove };
  }

  /** Takes player slots until the result is disposed. Throws if there are too few. */
  admit(member: LobbyMember, participation: MatchParticipation): Disposable {
    const clients = Array.from(this.participations.values(), ({ client }) => client);
    checkAdmission(clients, participation.client, this.maxPlayers);
    this.participations.set(member, participation);
    return { [Symbol.dispose]: () => this.participations.delete(member) };
  }

  /** Returns the game that `member` is playing, unless it is in a private room. */
  findPublicGame(member: LobbyMember): MatchParticipation | undefined {
    const participation = this.participations.get(member);
    const isPublic =
      participation?.client.isPlayer && !participation.client.match.options.isPrivate;
    return isPublic ? participation : undefined;
  }

  getPresence(member: LobbyMember): Presence {
    const identity = member.getIdentity();
    const client = this.participations.get(member)?.client;
    if (!client) return { ...identity, doing: 'between games' };
    if (!this.findPublicGame(member))
      return { ...identity, doing: client.isPlayer ? 'in a private room' : 'watching' };
    const { setup } = client.match.game;
    const doing = describeCategory(getCategory(setup, false));
    return { ...identity, doing, mode: setup.mode, score: getScore(client) };
  }

  /** Among the members with `name`, prefers its owner, and then one who is playing. */
  findMember(name: string, excluded?: LobbyMember): LobbyMember | undefined {
    const getPriority = (member: LobbyMember): number =>
      2 * Number(!member.getIdentity().guest) + Number(!!this.findPublicGame(member));
    return [...(this.membersByName.get(normalizeName(name)) ?? [])]
      .filter((member) => member !== excluded)
      .sort((a, b) => getPriority(b) - getPriority(a))
      .at(0);
  }

  /** `name` may also be a room's code. */
  findRoom(name: string): Room | undefined {
    const key = foldCase(name);
    return this.rooms.get(key) ?? this.rooms.values().find(({ code }) => code === key);
  }

  getRoom(name: string): Room {
    const room = this.findRoom(name);
    if (room) return room;
    throw new UnavailableError(
      `no room "${name}" is open; a player opens one with --mode duel or --mode arena`,
    );
  }

  /** Joins the room until the result is disposed. With `options.mode`, opens it if necessary. */
  enterRoom(
    name: string,
    options: Partial<GameOptions>,
    hasHalfBlocks: boolean,
  ): Disposable & { room: Room } {
    const { mode } = options;
    const key = foldCase(name);
    const room =
      mode && !this.findRoom(name)
        ? new Room(name, { ...options, mode }, this.clock, () => this.rooms.delete(key))
        : this.getRoom(name);
    const membership = room.enter(options, hasHalfBlocks);
    this.rooms.set(foldCase(room.name), room);
    return { ...membership, room };
  }
}

/** An arena score belongs to the player's round, which can span several connections. */
function getScore({ match, controllers, snake }: MatchClient): number {
  return (match.seating.scoreboard?.findEntry(controllers[0]) ?? snake)?.score ?? 0;
}
