package millrace;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Decompresses a file of one or more gzip members. The JDK's reader would silently drop a damaged later member. */
final class GzipReader {
  private final String name;
  private final InputStream source;
  private InputStream member;

  GzipReader(String name, InputStream file) {
    this.name = name;
    source = new BufferedInputStream(new UncheckedStream(file), 1 << 16);
  }

  /** As {@link InputStream#read(byte[], int, int)}. */
  int read(byte[] target, int offset, int maxBytes) throws IOException {
    try {
      while (true) {
        int count = member == null ? -1 : member.read(target, offset, maxBytes);
        if (count >= 0 || !hasMember()) return count;
        member = new GzipCompressorInputStream(source, false);
      }
    } catch (IOException cause) {
      String reason = cause.getMessage() == null ? "unexpected end of file" : cause.getMessage();
      throw new IOException(TaskErrors.quote("input", name + " is a damaged gzip file: " + reason), cause);
    }
  }

  /** Skips zero padding, and returns whether any bytes follow it. */
  private boolean hasMember() throws IOException {
    int next;
    do {
      source.mark(1);
      next = source.read();
    } while (next == 0);
    source.reset();
    return next > 0;
  }

  /** Separates the file system's errors, which are retryable, from format errors. */
  private static final class UncheckedStream extends FilterInputStream {
    UncheckedStream(InputStream file) {
      super(file);
    }

    @Override
    public int read(byte[] target, int offset, int maxBytes) {
      try {
        return in.read(target, offset, maxBytes);
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
  }
}
