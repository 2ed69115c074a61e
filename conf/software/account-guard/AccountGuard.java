package sun.nio.ch;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Set;

/** Accepts only connections whose other end is a socket of an allowed account on this machine, as the kernel lists it. */
final class AccountGuard {
  private static final int IPV4_BYTES = 4, IPV6_BYTES = 16;
  private static final int UID_COLUMN = 7, INODE_COLUMN = 9;
  /** The kernel may omit a socket from a table that changes while it is read. */
  private static final int MAX_LOOKUPS = 3;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  static volatile Set<String> allowedUids;

  /** Behaves as Net.accept does if the refused connections had never been made. They are closed unread. */
  static int accept(FileDescriptor listener, FileDescriptor connection, InetSocketAddress[] peer) throws IOException {
    while (true) {
      int status = Net.accept(listener, connection, peer);
      if (status <= 0 || isAllowed(connection, peer[0])) return status;
      new SocketDispatcher().close(connection);
    }
  }

  private static boolean isAllowed(FileDescriptor connection, InetSocketAddress peer) {
    try {
      InetSocketAddress local = Net.localAddress(connection);
      String[] socket = findSocket(peer, local);
      // A socket that its process has closed has no inode, and may be listed with uid 0 whoever made it.
      if (socket == null || socket[INODE_COLUMN].equals("0")) return false;
      if (allowedUids.contains(socket[UID_COLUMN])) return true;
      System.err.printf("Refused uid %s on port %d: not in cluster.trustedAccounts%n", socket[UID_COLUMN], local.getPort());
    } catch (IOException error) {
      System.err.printf("Refused %s: could not look up its uid: %s%n", peer, error);
    }
    return false;
  }

  /** The columns that describe the socket from `source` to `target`, or null if it is not on this machine. */
  private static String[] findSocket(InetSocketAddress source, InetSocketAddress target) throws IOException {
    boolean isIpv4 = source.getAddress().getAddress().length == IPV4_BYTES;
    for (int lookup = 0; lookup < MAX_LOOKUPS; lookup++) {
      String[] socket = isIpv4 ? searchTable("/proc/net/tcp", IPV4_BYTES, source, target) : null;
      try {
        if (socket == null) socket = searchTable("/proc/net/tcp6", IPV6_BYTES, source, target);
      } catch (FileNotFoundException ipv6IsDisabled) {
        continue;
      }
      if (socket != null) return socket;
    }
    return null;
  }

  private static String[] searchTable(String path, int addressBytes, InetSocketAddress source, InetSocketAddress target)
      throws IOException {
    String key = String.join(" ", ":", formatAddress(source, addressBytes), formatAddress(target, addressBytes), "");
    try (BufferedReader reader = new BufferedReader(new FileReader(path))) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (line.contains(key)) return line.trim().split(" +");
      }
    }
    return null;
  }

  /** The kernel prints 32-bit words in the machine's byte order. An IPv6 socket has an IPv4 address as ::ffff:a.b.c.d. */
  private static String formatAddress(InetSocketAddress address, int addressBytes) {
    byte[] bytes = address.getAddress().getAddress();
    ByteBuffer words = ByteBuffer.allocate(addressBytes);
    if (bytes.length < addressBytes) words.putLong(0).putInt(0xffff);
    words.put(bytes).flip().order(ByteOrder.nativeOrder());
    StringBuilder text = new StringBuilder();
    while (words.hasRemaining()) text.append(HEX.toHexDigits(words.getInt()));
    return text.append(':').append(HEX.toHexDigits((short) address.getPort())).toString();
  }
}
