import { COLUMN_COUNT } from '../screen/screen';

/** Where other people can reach this server. `host` needs no quoting in a shell. */
export interface PublicAddress {
  readonly host: string;
  readonly port: number;
}

/** Characters that need no quoting in any shell. */
const PLAIN_NAME_PATTERN = /^[\w.-]+$/;
/** Printable ASCII, which every terminal shows unchanged, except for quotes and the backslash. */
const QUOTABLE_NAME_PATTERN = /^[ !#-&(-[\]-~]+$/;

/** Returns the lines of the command that opens the title screen. */
export function formatJoinCommand({ host, port }: PublicAddress): string[] {
  return splitCommandLine(`ssh -t -p ${port} ${host}`);
}

/**
 * Returns the lines of the command that joins `room`. It has the room's `code` instead of its `name`
 * if the name cannot be shown exactly, or would not fit on one line.
 */
export function formatInvitation(
  { host, port }: PublicAddress,
  room: { readonly name: string; readonly code: string },
): string[] {
  const prefix = `ssh -t -p ${port} ${host} -- --room`;
  const word = quoteRoomName(room.name);
  const command = word && `${prefix}${room.name.startsWith('-') ? '=' : ' '}${word}`;
  return command && command.length <= COLUMN_COUNT
    ? [command]
    : splitCommandLine(`${prefix} ${room.code}`);
}

/** The local shell removes the outer quotes, and the server's word splitting the inner ones. */
function quoteRoomName(name: string): string | undefined {
  if (PLAIN_NAME_PATTERN.test(name)) return name;
  return QUOTABLE_NAME_PATTERN.test(name) ? `'"${name}"'` : undefined;
}

/** Each continuation backslash is in the last column, so no copied space can follow it. */
function splitCommandLine(command: string): string[] {
  if (command.length <= COLUMN_COUNT) return [command];
  const length = COLUMN_COUNT - 1;
  return [`${command.slice(0, length)}\\`, ...splitCommandLine(command.slice(length))];
}
