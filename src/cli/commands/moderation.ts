import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../../common/errors';
import { formatCount } from '../../common/format';
import { MAX_NAME_LENGTH, sanitizeName } from '../../common/printable';
import { fitName } from '../../screen/names';
import { HOST_KEY_FILE } from '../../store/files/file-io';
import { isSameName } from '../../store/name-normalization';
import { Ban, NameStore } from '../../store/names';
import { toAscii } from '../../terminal/ascii';
import { withStore } from '../open-store';
import { printAll, printLine } from '../output';

const DATA_DIR_HINT = 'If the server has its own data directory, give it with --data-dir.';
const FINGERPRINT_PATTERN = /^(?:SHA256:)?([A-Za-z\d+/]{43})=?$/i;
/** The tag that `fitName` appends to a name that it shortened or transliterated. */
const TAG_PATTERN = /#[A-Za-z\d]{2,3}$/;

export function runBanCommand(dataDirectory: string, text: string): Promise<void> {
  checkServerDirectory(dataDirectory, text);
  return withStore(dataDirectory, async ({ names }) => {
    const target = resolveTarget(names, text);
    const { name } = target;
    const isKnown =
      name === undefined || names.listKnownNames().some((known) => isSameName(known, name));
    const ban = await names.ban(target);
    const note = isKnown ? '' : ' Nobody has used that name yet.';
    await printLine(
      `Banned ${formatBan(ban)}${ban.key ? '' : ', which no key owns'}, in ${resolve(dataDirectory)}.${note}`,
    );
  });
}

export function runUnbanCommand(dataDirectory: string, text: string): Promise<void> {
  return withStore(dataDirectory, async ({ names }) => {
    const target = resolveTarget(names, text);
    const bans = names
      .listBans()
      .filter(({ name = '', key }) =>
        target.name ? isSameName(name, target.name) : key === target.key,
      );
    if (bans.length === 0)
      throw new UsageError(
        `${formatBan(target)} is not banned in ${resolve(dataDirectory)}`,
        DATA_DIR_HINT,
      );
    await names.unban(target);
    for (const ban of bans) await printLine(`Unbanned ${formatBan(ban)}.`);
    if (bans.some(({ name = '', key }) => names.isBanned(name, key)))
      await printLine('They are still banned, by another ban on that key or on a look-alike name.');
  });
}

export function runBansCommand(dataDirectory: string, json?: boolean): Promise<void> {
  return withStore(dataDirectory, async ({ names }) => {
    const bans = names.listBans();
    if (bans.length === 0 && !json) checkServerDirectory(dataDirectory);
    if (json) return printAll([`${JSON.stringify(bans)}\n`]);
    if (bans.length === 0) return printLine('Nobody is banned.');
    for (const { name = '', key = '' } of bans)
      await printLine(`${key.padEnd(50)}  ${name}`.trimEnd());
  });
}

export function runForgetCommand(dataDirectory: string, text: string): Promise<void> {
  return withStore(dataDirectory, async (store) => {
    const { name } = resolveTarget(store.names, text);
    if (name === undefined)
      throw new UsageError(`forget takes a name, and "${text}" is a key fingerprint`);
    const scoreCount = await store.forgetPlayer(name);
    if (scoreCount === undefined)
      throw new UsageError(
        `"${name}" has no scores and no owner in ${resolve(dataDirectory)}`,
        DATA_DIR_HINT,
      );
    const status = store.names.isBanned(name) ? 'The name is still banned.' : 'The name is free.';
    await printLine(
      `Forgot "${name}": removed ${formatCount(scoreCount, 'score')}, with any replays. ${status}`,
    );
  });
}

/** A ban in a directory that no server uses would affect nobody. */
function checkServerDirectory(dataDirectory: string, text?: string): void {
  if (text !== undefined) checkPrintable(text);
  if (existsSync(join(dataDirectory, HOST_KEY_FILE))) return;
  throw new UsageError(
    `no server has used ${resolve(dataDirectory)}: it has no ${HOST_KEY_FILE}`,
    DATA_DIR_HINT,
  );
}

function checkPrintable(text: string): void {
  if (!sanitizeName(text))
    throw new UsageError(`a name must have a printable character, and "${text}" has none`);
}

/** Reads a key fingerprint, or a name as it is stored or as a screen or the log shows it. */
function resolveTarget(names: NameStore, text: string): Ban {
  checkPrintable(text);
  const trimmed = text.trim();
  const [, digest] = FINGERPRINT_PATTERN.exec(trimmed) ?? [];
  if (digest) return { key: `SHA256:${digest}` };

  const knownNames = names.listKnownNames();
  if (knownNames.some((known) => isSameName(known, trimmed))) return { name: trimmed };
  if (/^(SHA256|MD5):/i.test(trimmed)) {
    throw new UsageError(`a key fingerprint is SHA256: and 43 base64 characters, not "${trimmed}"`);
  }
  const shownName = trimmed.replace(/^~(?=.)|(?<=.) \(guest\)$/, '');
  if (TAG_PATTERN.test(shownName)) return { name: resolveTaggedName(knownNames, shownName) };
  if ([...shownName].length <= MAX_NAME_LENGTH) return { name: sanitizeName(shownName) };
  throw new UsageError(
    `a name has at most ${MAX_NAME_LENGTH} characters, and "${trimmed}" has more`,
  );
}

function resolveTaggedName(knownNames: string[], shownName: string): string {
  const [first, ...others] = knownNames.filter(
    (name) => isSameName(name, shownName) || isShownAs(name, shownName),
  );
  if (first !== undefined && others.length === 0) return first;
  const detail =
    first === undefined
      ? 'matches no player; the log and "who" give full names'
      : `matches ${[first, ...others].map((name) => `"${name}"`).join(' and ')}; give one of them`;
  throw new UsageError(`"${shownName}" is a shortened name, and ${detail}`);
}

/** The tag depends on the field's width, and on whether the guest mark was part of the text. */
function isShownAs(name: string, shownName: string): boolean {
  const toPlainText = (text: string): string => Array.from(text, toAscii).join('');
  const expected = toPlainText(shownName);
  return [name, `~${name}`].some((text) =>
    [shownName.length, shownName.length + 1, MAX_NAME_LENGTH].some(
      (width) => toPlainText(fitName(text, width)).replace(/^~/, '') === expected,
    ),
  );
}

function formatBan({ name, key }: Ban): string {
  if (name === undefined) return `the key ${key}`;
  return key ? `"${name}", and its key ${key}` : `"${name}"`;
}
