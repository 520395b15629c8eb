import { Size } from '../game/board';
import { MAX_SIZE, MIN_SIZE, Range } from '../game/limits';
import { MODE_NAMES, ModeName, Skill, SKILLS } from '../game/modes';
import { sanitizeName, MAX_NAME_LENGTH } from '../common/printable';
import { UsageError } from '../common/errors';
import { formatSize } from '../common/format';
import { areSteeringKeys } from '../play/key-bindings';
import { formatDay, MS_PER_DAY } from '../game/daily';
import { getCurrentDay } from '../play/default-seed';

function rejectValue(flag: string, text: string, allowed: string): never {
  throw new UsageError(`${flag} must be ${allowed}, not "${text}"`);
}

export function createIntegerParser(flag: string, { min, max }: Range): (text: string) => number {
  return (text) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max
      ? Number(text)
      : rejectValue(flag, text, `a whole number from ${min} to ${max}`);
}

export function parseMode(text: string): ModeName {
  const mode = MODE_NAMES.find((name) => name === text.toLowerCase());
  return mode ?? rejectValue('--mode', text, `one of ${MODE_NAMES.join(', ')}`);
}

export const SIZE_RANGE_TEXT = `${formatSize(MIN_SIZE)} to ${formatSize(MAX_SIZE)}`;

export function parseBoardSize(text: string): Size {
  // The multiplication sign is escaped, because an all-ASCII bundle is decoded faster.
  const [, width, height] = (/^(\d+)[x\xd7](\d+)$/i.exec(text) ?? []).map(Number);
  const isWidthValid = width >= MIN_SIZE.width && width <= MAX_SIZE.width;
  const isHeightValid = height >= MIN_SIZE.height && height <= MAX_SIZE.height;
  return isWidthValid && isHeightValid
    ? { width, height }
    : rejectValue('--size', text, `WxH, from ${SIZE_RANGE_TEXT}`);
}

/** Parses `--skill`: one skill, or two separated by a comma, one for each snake. */
export function parseSkills(text: string): Skill[] {
  const names = text.toLowerCase().split(',');
  const skills = names.flatMap((name) => SKILLS.filter((skill) => skill === name));
  const isValid = skills.length === names.length && names.length <= 2;
  return isValid ? skills : rejectValue('--skill', text, `one of ${SKILLS.join(', ')}`);
}

export function parseSteeringKeys(text: string): string {
  const keys = text.normalize();
  const allowed = 'four different characters, for up, left, down and right';
  return areSteeringKeys(keys) ? keys : rejectValue('--keys', text, allowed);
}

function createNameParser(flag: string): (text: string) => string {
  return (text) => {
    const name = sanitizeName(text);
    const isValid = name !== '' && [...text.trim()].length <= MAX_NAME_LENGTH;
    return isValid ? name : rejectValue(flag, text, `1 to ${MAX_NAME_LENGTH} printable characters`);
  };
}

export const parsePlayerName = createNameParser('--name');
export const parseRoomName = createNameParser('--room');

export const PORT_RANGE = { min: 0, max: 65_535 };

export interface Endpoint {
  readonly address: string;
  readonly port?: number;
}

/** Parses `--host`: an address with an optional port, such as `[::1]:2222`. */
export function parseEndpoint(text: string): Endpoint {
  const { address, port } = splitEndpoint(text);
  if (!address) rejectValue('--host', text, 'an address');
  return {
    address,
    port: port ? createIntegerParser('the port in --host', PORT_RANGE)(port) : undefined,
  };
}

/** Parses `--public-address`. Players paste it into a shell, so metacharacters are rejected. */
export function parsePublicAddress(text: string): Endpoint {
  const flag = '--public-address';
  const { address = '', port } = splitEndpoint(text);
  if (!/^(\w[\w.-]{0,252}|[\da-f]*:[\da-f]*:[\da-f:.]{1,40})$/i.test(address))
    rejectValue(flag, text, 'HOST or HOST:PORT, with a host name or an IP address');
  const parsePort = createIntegerParser(`the port in ${flag}`, { ...PORT_RANGE, min: 1 });
  return { address, port: port ? parsePort(port) : undefined };
}

function splitEndpoint(text: string): { address?: string; port?: string } {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  return { address: bracketed ?? plain ?? (/:.*:/.test(text) ? text : undefined), port };
}

/** Rejects an empty value, so that an unset shell variable does not mean the current directory. */
export function createNonEmptyParser(flag: string, expected: string): (text: string) => string {
  return (text) => text || rejectValue(flag, text, expected);
}

/** Returns the day number of a UTC date that is not in the future. */
export function parseDate(text: string): number {
  const day = Date.parse(text) / MS_PER_DAY;
  const today = getCurrentDay();
  const isValid = Number.isInteger(day) && day >= 0 && day <= today && formatDay(day) === text;
  return isValid
    ? day
    : rejectValue('--date', text, `YYYY-MM-DD, from 1970-01-01 to ${formatDay(today)} (UTC)`);
}
