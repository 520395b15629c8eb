import { startServer } from '../support/program';
import { connectClient, startScoredGame } from '../support/ssh';
import { waitUntil } from '../support/wait';

const SSH_MSG_CHANNEL_REQUEST = 98;

/** ssh2's client has no public way to send an arbitrary channel request. */
function sendRequest(client, channel, type, wantsReply, data = Buffer.alloc(0)) {
  const header = Buffer.alloc(9);
  header.writeUInt8(SSH_MSG_CHANNEL_REQUEST);
  header.writeUInt32BE(channel.outgoing.id, 1);
  header.writeUInt32BE(type.length, 5);
  const message = Buffer.concat([header, Buffer.from(type), Buffer.of(Number(wantsReply)), data]);
  const {
    _packetRW: { write },
    _cipher: cipher,
  } = client._protocol;
  const packet = write.alloc(message.length);
  packet.set(message, write.allocStart);
  cipher.encrypt(write.finalize(packet));
}

/** Returns the list to which each later reply is appended. */
function recordReplies(client) {
  const replies = [];
  client._protocol._handlers.CHANNEL_SUCCESS = () => replies.push('success');
  client._protocol._handlers.CHANNEL_FAILURE = () => replies.push('failure');
  return replies;
}

test('during a game, each channel request that wants a reply gets exactly one', async () => {
  const player = await startScoredGame((await startServer()).port);
  const { client, channel } = player;
  const replies = recordReplies(client);
  const windowSize = Buffer.alloc(16);
  sendRequest(client, channel, 'keepalive@openssh.com', true);
  sendRequest(client, channel, 'keepalive@openssh.com', false);
  sendRequest(client, channel, 'shell', true);
  sendRequest(client, channel, 'env', true, Buffer.alloc(8));
  sendRequest(client, channel, 'window-change', true, windowSize);
  await waitUntil(() => replies.includes('success'));
  expect(replies).toEqual(['failure', 'failure', 'failure', 'success']);
  await player.waitForText('PAUSED');
});

test('a session with no command replies once, before and after EOF', async () => {
  const client = await connectClient((await startServer()).port);
  const channel = await new Promise((resolve) => {
    const onOpen = Object.assign((_, openedChannel) => resolve(openedChannel), { type: 'session' });
    client._protocol.session(client._chanMgr.add(onOpen), 65_536, 32_768);
  });
  const replies = recordReplies(client);
  sendRequest(client, channel, 'env', true, Buffer.alloc(8));
  channel.eof();
  sendRequest(client, channel, 'keepalive@openssh.com', true);
  await waitUntil(() => replies.includes('failure'));
  expect(replies).toEqual(['success', 'failure']);
});
