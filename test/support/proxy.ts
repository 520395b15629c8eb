import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Proxies loopback `port`, delaying each direction by half of `roundTripMs`, with 20% jitter. */
export async function startDelayProxy(port, roundTripMs) {
  const proxy = { stalledUntilMs: 0 };
  const sockets = new Set();
  const relay = (source, destination) => {
    const queue = [];
    const deliver = () => {
      const delayMs = Math.max(queue[0].time, proxy.stalledUntilMs) - performance.now();
      if (delayMs > 0.5) return setTimeout(deliver, delayMs).unref();
      queue.shift().action();
      if (queue.length > 0) deliver();
    };
    const enqueue = (action) => {
      const time = performance.now() + (roundTripMs / 2) * (0.8 + 0.4 * Math.random());
      if (queue.push({ time, action }) === 1) deliver();
    };
    sockets.add(source);
    source.on('data', (bytes) => enqueue(() => destination.write(bytes)));
    source.on('close', () => enqueue(() => destination.end())).on('error', () => {});
  };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true });
    relay(client, upstream);
    relay(upstream, client);
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => (server.close(), sockets.forEach((socket) => socket.destroy()));
  return Object.assign(proxy, { port: server.address().port, close });
}
