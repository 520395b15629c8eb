import { getMonotonicMs } from '../../common/clock';
import { readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { getErrorMessage, hasErrorCode, UsageError } from '../../common/errors';
import { escapeControlCodes, sanitizeName } from '../../common/printable';
import { findBuiltInLevel } from '../../game/campaign';
import { Level } from '../../game/level';
import { foldCase } from '../name-normalization';
import { readTextSync } from './file-io';
import { MAX_LEVEL_BYTES, parseLevelFile } from './level-file';

const DIRECTORY_NAME = 'levels';
const MAX_FILES = 200;
/** Hidden files, and the backups that editors and file managers leave. */
const IGNORED_FILE_PATTERN =
  /^[.#]|~$|\.(bak|old|orig|save|sw[op]|tmp)$|^(thumbs\.db|desktop\.ini)$/i;

/** One version of a file. */
interface LevelFile {
  readonly fileName: string;
  readonly name: string;
  readonly version: string;
  /** Undefined if the level cannot be played, with or without wrap. */
  readonly level?: Level;
  /** Why the level cannot be played without wrap. */
  readonly errorMessage?: string;
}

/** The level files of a data directory. Only a file that has changed is parsed again. */
export class LevelDirectory {
  private readonly path: string;
  private filesByFileName = new Map<string, LevelFile>();
  private filesByLevelName = new Map<string, LevelFile>();
  private reportedErrorKeys = new Set<string>();
  private lastScan = { timeMs: -Infinity, directoryVersion: '' };

  /**
   * `reportError` is called once for each version of a bad file. A scan is reused for `maxAgeMs`,
   * unless a file has been added, removed or renamed.
   */
  constructor(
    dataDirectory: string,
    private readonly reportError: (message: string) => void,
    private readonly maxAgeMs = 0,
  ) {
    this.path = join(dataDirectory, DIRECTORY_NAME);
  }

  /** Returns the playable levels in alphabetical order. An unchanged file gives the same object. */
  listLevels(): Level[] {
    return [...this.getFiles().values()].flatMap(({ level }) => level ?? []);
  }

  /** Whether `level`, from `listLevels`, can be played only with wrap. */
  needsWrap(level: Level): boolean {
    return this.filesByLevelName.get(foldCase(level.name))?.errorMessage !== undefined;
  }

  listNames(): string[] {
    return this.listLevels().map(({ name }) => name);
  }

  /** Returns undefined if no file has the name. Throws for a bad file, with the line and the reason. */
  findLevel(name: string, wrap: boolean): Level | undefined {
    const scanned = this.getFiles().get(foldCase(name));
    const file = scanned && this.inspectFile(scanned.fileName);
    if (file?.errorMessage && !(wrap && file.level)) throw new UsageError(file.errorMessage);
    return file?.level;
  }

  private getFiles(): Map<string, LevelFile> {
    const scan = { timeMs: getMonotonicMs(), directoryVersion: getVersion(this.path) };
    const { timeMs, directoryVersion } = this.lastScan;
    if (scan.timeMs - timeMs >= this.maxAgeMs || scan.directoryVersion !== directoryVersion) {
      this.lastScan = scan;
      this.scanDirectory();
    }
    return this.filesByLevelName;
  }

  private scanDirectory(): void {
    const errorKeys = new Set<string>();
    const recordError = (message: string, version = ''): void => {
      if (!this.reportedErrorKeys.has(message + version))
        this.reportError(escapeControlCodes(message));
      errorKeys.add(message + version);
    };
    const files = this.listFileNames(recordError).flatMap((name) => this.inspectFile(name) ?? []);
    this.filesByLevelName = new Map();
    for (const file of files) {
      const { fileName, name, version, level, errorMessage } = file;
      const other = this.filesByLevelName.get(foldCase(name));
      const skipMessage = `${DIRECTORY_NAME}/${fileName} is left out`;
      if (findBuiltInLevel(name))
        recordError(`${skipMessage}: a built-in level has its name`, version);
      else if (other?.level) recordError(`${skipMessage}: ${other.fileName} has its name`, version);
      else {
        if (!level && errorMessage) recordError(errorMessage, version);
        this.filesByLevelName.set(foldCase(name), file);
      }
    }
    this.filesByFileName = new Map(files.map((file) => [file.fileName, file]));
    this.reportedErrorKeys = errorKeys;
  }

  private listFileNames(recordError: (message: string) => void): string[] {
    try {
      const names = readdirSync(this.path).filter((name) => !IGNORED_FILE_PATTERN.test(name));
      if (names.length > MAX_FILES)
        recordError(`only the first ${MAX_FILES} files in ${DIRECTORY_NAME}/ are read`);
      return names
        .sort()
        .map((name) => ({ name, key: foldCase(name) }))
        .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
        .slice(0, MAX_FILES)
        .map(({ name }) => name);
    } catch (error) {
      if (!hasErrorCode(error, 'ENOENT'))
        recordError(`cannot read ${DIRECTORY_NAME}/: ${getErrorMessage(error)}`);
      return [];
    }
  }

  /** Returns undefined for a directory, or for a pipe, which could block its reader for ever. */
  private inspectFile(fileName: string): LevelFile | undefined {
    const path = join(this.path, fileName);
    // A server's players see the error messages, so they do not reveal the data directory.
    const shownPath = `${DIRECTORY_NAME}/${fileName}`;
    const file = { fileName, name: sanitizeName(parse(fileName).name), version: getVersion(path) };
    const known = this.filesByFileName.get(fileName);
    if (file.version && known?.version === file.version) return known;
    try {
      if (!statSync(path).isFile()) return undefined;
      const content = readTextSync(path, MAX_LEVEL_BYTES);
      let errorMessage: string | undefined;
      for (const wrap of [false, true]) {
        try {
          return {
            ...file,
            errorMessage,
            level: { ...parseLevelFile(content, shownPath, wrap), name: file.name },
          };
        } catch (error) {
          errorMessage ??= getErrorMessage(error);
        }
      }
      return { ...file, errorMessage };
    } catch (error) {
      return { ...file, errorMessage: `cannot read ${shownPath}: ${getErrorMessage(error)}` };
    }
  }
}

/** Returns a value that changes when the file does, or an empty string if it cannot be read. */
function getVersion(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}
