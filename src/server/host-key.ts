import { createHash, randomUUID } from 'node:crypto';
import { existsSync, promises as fs } from 'node:fs';
import { join } from 'node:path';
import { ParsedKey, utils } from 'ssh2';
import { getErrorMessage, hasErrorCode } from '../common/errors';
import { createDirectory, HOST_KEY_FILE, PRIVATE_FILE_MODE } from '../store/files/file-io';

/** Returns the fingerprint in OpenSSH's format. */
export function getKeyFingerprint(publicKey: Buffer): string {
  return `SHA256:${createHash('sha256').update(publicKey).digest('base64').replace(/=+$/, '')}`;
}

export interface HostKey {
  readonly text: string;
  readonly fingerprint: string;
  readonly warning?: string;
}

/** Loads the data directory's host key, which is created on first use and never replaced. */
export async function loadHostKey(dataDirectory: string): Promise<HostKey> {
  const path = join(dataDirectory, HOST_KEY_FILE);
  let text: string;
  try {
    createDirectory(dataDirectory);
    if (!existsSync(path)) await createHostKey(path);
    text = await fs.readFile(path, 'utf8');
  } catch (error) {
    throw new Error(`cannot store the host key in ${path}: ${getErrorMessage(error)}`, {
      cause: error,
    });
  }
  const key = utils.parseKey(text);
  if (key instanceof Error || !canSign(key)) {
    throw new Error(`the host key ${path} ${describeKeyError(text, key)}`);
  }
  return {
    text,
    fingerprint: getKeyFingerprint(key.getPublicSSH()),
    warning: await restrictPermissions(path),
  };
}

/** A hard link is atomic, and fails if another server created the key first. */
async function createHostKey(path: string): Promise<void> {
  const temporaryPath = `${path}.${randomUUID()}.tmp`;
  const key = utils.generateKeyPairSync('ed25519').private;
  const writeKey = (to: string): Promise<void> =>
    fs.writeFile(to, key, { mode: PRIVATE_FILE_MODE, flag: 'wx', flush: true });
  try {
    await writeKey(temporaryPath);
    // FAT and some network file systems have no hard links.
    await fs.link(temporaryPath, path).catch(() => writeKey(path));
  } catch (error) {
    if (!hasErrorCode(error, 'EEXIST')) throw error;
  } finally {
    await fs.rm(temporaryPath, { force: true });
  }
}

/** Some file systems have no modes, so a failure is returned as a warning. */
async function restrictPermissions(path: string): Promise<string | undefined> {
  try {
    if ((await fs.stat(path)).mode & 0o077) await fs.chmod(path, PRIVATE_FILE_MODE);
    return undefined;
  } catch (error) {
    return `others may read ${path}, whose mode cannot be changed: ${getErrorMessage(error)}`;
  }
}

/** A key with a changed byte can still parse. */
function canSign(key?: ParsedKey): boolean {
  const message = Buffer.from('snake-tui');
  return (
    key?.type === 'ssh-ed25519' &&
    key.isPrivateKey() &&
    key.verify(message, key.sign(message)) === true
  );
}

function describeKeyError(text: string, key?: ParsedKey | Error): string {
  const remedy = 'delete it to make a new one, which players will be warned of';
  const formatAdvice = `and must be a private Ed25519 key in OpenSSH's format; replace it, or ${remedy}`;
  if (key instanceof Error) {
    if (key.message.includes('no passphrase')) {
      return 'has a passphrase, which a server cannot type; remove that with ssh-keygen -p';
    }
    if (/BEGIN (ENCRYPTED )?PRIVATE KEY/.test(text)) return `is in PKCS #8 format, ${formatAdvice}`;
  } else if (key) {
    if (!key.isPrivateKey()) return `is a public key, ${formatAdvice}`;
    if (key.type !== 'ssh-ed25519') return `is of type ${key.type}, ${formatAdvice}`;
  }
  return `is damaged; restore it, or ${remedy}`;
}
