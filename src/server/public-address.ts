import { isIPv4, Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { PublicAddress } from '../multiplayer/invitation';

export const WILDCARD_ADDRESSES = ['0.0.0.0', '::'];
/** Loopback and link-local addresses, which are of no use on another machine. */
const LOCAL_ADDRESS_PATTERN = /^(127\.|169\.254\.|::1$|fe80:)/;

/** The address options of `serve`. */
export interface AddressSettings {
  /** The value of `--host`. */
  readonly host: string;
  /** The value of `--public-address`. */
  readonly publicAddress?: { readonly address: string; readonly port?: number };
}

/**
 * Returns the address for the invitations that are shown on `socket`. Without `publicAddress` it is
 * the server's end of the socket, so it never depends on anything that a client sends.
 */
export function resolvePublicAddress(
  { host, publicAddress }: AddressSettings,
  { localAddress = host, localPort = 0 }: Pick<Socket, 'localAddress' | 'localPort'>,
  findFallbackAddress = findExternalAddress,
): PublicAddress {
  if (publicAddress) return { host: publicAddress.address, port: publicAddress.port ?? localPort };
  // A listener on `::` sees an IPv4 address as ::ffff:192.0.2.1.
  const address = localAddress.replace(/^::ffff:(?=.*\.)/, '');
  const needsFallback = WILDCARD_ADDRESSES.includes(host) && LOCAL_ADDRESS_PATTERN.test(address);
  return { host: (needsFallback && findFallbackAddress()) || address, port: localPort };
}

function findExternalAddress(): string | undefined {
  try {
    return Object.values(networkInterfaces())
      .flatMap((addresses = []) => addresses.map(({ address }) => address))
      .find((address) => isIPv4(address) && !LOCAL_ADDRESS_PATTERN.test(address));
  } catch {
    // A sandbox may deny the netlink socket that lists the interfaces.
    return undefined;
  }
}
