import { isIPv6 } from 'node:net';

export function formatAddress(address: string, port: number): string {
  return `${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** Returns the key for per-address limits. An IPv6 host can use any address in its /64. */
export function getAddressKey(address: string): string {
  // A listener on `::` sees an IPv4 address as ::ffff:192.0.2.1.
  if (address.includes('.') || !isIPv6(address)) return address;
  const [head, tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return `${[...head, ...zeros, ...tail].slice(0, 4).join(':')}::/64`;
}
