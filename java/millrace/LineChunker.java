package millrace;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;

/** Splits streams into blocks of whole lines. LF, CRLF and CR all end a line, and a CRLF is never divided. */
final class LineChunker {
  private static final int BLOCK_BYTES = 1 << 20;

  private final int maxLineBytes;
  /** A block of this size cannot hold a line that is over the limit, so its lines need no measuring. */
  private final int blockBytes;
  private byte[] buffer;
  private RangeStream stream;
  private String name;
  private long offset;
  private int blockLength;
  private int filled;

  LineChunker(int maxLineBytes) {
    this.maxLineBytes = maxLineBytes;
    blockBytes = Math.min(BLOCK_BYTES, maxLineBytes);
    buffer = new byte[blockBytes];
  }

  void start(RangeStream stream, String name) {
    this.stream = stream;
    this.name = name;
    offset = stream.start;
    blockLength = filled = 0;
  }

  /** Where the last block starts in its file. */
  long offset() {
    return offset;
  }

  /** Returns false at the end of the stream. */
  boolean next(BytesWritable block) throws IOException {
    offset += blockLength;
    filled -= blockLength;
    System.arraycopy(buffer, blockLength, buffer, 0, filled);
    blockLength = fill(blockBytes) ? findLastLineEnd() : filled;
    if (blockLength == 0 && filled > 0) blockLength = findLongLineEnd();
    block.set(buffer, 0, blockLength);
    return blockLength > 0;
  }

  /** Whether the buffer now holds this many bytes. */
  private boolean fill(int bytes) throws IOException {
    if (buffer.length < bytes) buffer = Arrays.copyOf(buffer, bytes);
    while (filled < bytes) {
      int count = stream.read(buffer, filled, bytes - filled);
      if (count < 0) return false;
      filled += count;
    }
    return true;
  }

  private int findLastLineEnd() {
    // An LF may follow a final CR.
    int end = buffer[blockBytes - 1] == '\r' ? blockBytes - 1 : blockBytes;
    while (end > 0 && !endsLine(buffer[end - 1])) end--;
    return end;
  }

  /** The end of a first line that fills the block. */
  private int findLongLineEnd() throws IOException {
    for (int index = blockBytes - 1; index <= maxLineBytes; index++) {
      if (index + 2 > filled) fill((int) Math.min(2L * index + 2, maxLineBytes + 2L));
      if (index == filled) return index;
      if (!endsLine(buffer[index])) continue;
      return buffer[index] == '\r' && index + 1 < filled && buffer[index + 1] == '\n' ? index + 2 : index + 1;
    }
    String problem = name + " has a line longer than the limit of " + maxLineBytes + " bytes, at byte " + offset + ".";
    throw new IOException(TaskErrors.quote("input", problem));
  }

  private static boolean endsLine(byte value) {
    return value == '\n' || value == '\r';
  }
}
