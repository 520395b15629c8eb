// The floor for the server: ssh2 alone, sending each client a 24-byte frame and a status query ten
// times a second, in one corked write.
const { createServer } = require('node:net');
const { Server, utils } = require('ssh2');

const FRAME = `${'x'.repeat(24)}\x1b[5n`;
const FRAME_INTERVAL_MS = 100;
const sockets = new Map();

function sendFrames(channel, socket) {
  let deadlineMs = performance.now();
  const sendFrame = () => {
    if (!channel.writable) return;
    socket.cork();
    channel.write(FRAME);
    socket.uncork();
    deadlineMs = Math.max(deadlineMs + FRAME_INTERVAL_MS, performance.now());
    setTimeout(sendFrame, Math.round(deadlineMs - performance.now()));
  };
  channel.on('data', () => {});
  sendFrame();
}

const ssh = new Server(
  { hostKeys: [utils.generateKeyPairSync('ed25519').private] },
  (client, { port }) => {
    client.on('authentication', (request) => request.accept()).on('error', () => {});
    client.on('session', (accept) => {
      accept()
        .on('pty', (acceptPty) => acceptPty())
        .on('exec', (acceptExec) => sendFrames(acceptExec(), sockets.get(port)));
    });
  },
);
const listener = createServer({ noDelay: true }, (socket) => {
  sockets.set(socket.remotePort, socket);
  ssh.injectSocket(socket);
}).listen(0, '127.0.0.1', () =>
  process.stdout.write(`ssh -p ${listener.address().port}\nHost key\n`),
);
