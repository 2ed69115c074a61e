import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';

/** The machine's listening TCP and UDP sockets, with the processes that hold them. */
export async function listListeningSockets() {
  const { stdout } = await execa('ss', ['--no-header', '-lntup'], { lines: true });
  return stdout.map((line) => {
    const [, address, port] = /^(.*):(\d+)$/.exec(line.split(/\s+/)[4]);
    return { address, port: Number(port), pids: [...line.matchAll(/pid=(\d+)/g)].map(([, pid]) => Number(pid)) };
  });
}

/** Opens a Hadoop RPC connection from another of this machine's addresses, and returns the server's error, if any. */
export function connectRpcFrom(localAddress, port, protocol) {
  const prefixLength = (...parts) => {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return Buffer.concat([Buffer.of(bytes.length), bytes]);
  };
  // Two Protocol Buffers: the header of call -3, which opens a connection, and the caller's user and protocol.
  const header = prefixLength([0x08, 2, 0x10, 0, 0x18, 5, 0x22], prefixLength('0123456789abcdef'));
  const context = prefixLength([0x12], prefixLength([0x0a], prefixLength('visitor')), [0x1a], prefixLength(protocol));
  const socket = connect({ host: '127.0.0.1', port: Number(port), localAddress });
  socket.write(
    Buffer.concat([Buffer.from('hrpc'), Buffer.of(9, 0, 0), Buffer.alloc(3), prefixLength(header, context)]),
  );
  return text(socket);
}
