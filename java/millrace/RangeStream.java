package millrace;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** The bytes of the lines that start inside a range. A gzipped file belongs whole to the range at its start. */
final class RangeStream implements Closeable {
  private static final int GZIP_MAGIC = 0x1f8b;

  /** The offset of the first byte. */
  final long start;

  private final BlockInputFormat.FileRange range;
  private final FSDataInputStream file;
  private final GzipReader gzipReader;
  private long remaining;

  RangeStream(BlockInputFormat.FileRange range, JobConf job) throws IOException {
    Path path = new Path(range.path);
    this.range = range;
    file = path.getFileSystem(job).open(path);
    int magic = file.read() << 8 | file.read() & 0xff;
    gzipReader = magic == GZIP_MAGIC ? new GzipReader(range.name, file) : null;
    if (gzipReader != null) {
      start = 0;
      remaining = range.start == 0 ? Long.MAX_VALUE : 0;
    } else {
      start = findLineStart(range.start);
      remaining = findLineStart(range.start + range.length) - start;
    }
    if (remaining > 0) file.seek(start);
  }

  /** As {@link InputStream#read(byte[], int, int)}. */
  int read(byte[] target, int offset, int maxBytes) throws IOException {
    if (remaining == 0) return -1;
    if (gzipReader != null) return gzipReader.read(target, offset, maxBytes);
    int count = file.read(target, offset, (int) Math.min(maxBytes, remaining));
    if (count > 0) remaining -= count;
    return count;
  }

  /** How much of the range has been read, before decompression. */
  long getConsumedBytes() throws IOException {
    return Math.max(0, Math.min(range.length, file.getPos() - range.start));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** The first offset at or after the given one where a line starts, or the file's end. */
  private long findLineStart(long offset) throws IOException {
    if (offset == 0) return 0;
    long next = offset - 1;
    file.seek(next);
    InputStream bytes = new BufferedInputStream(file);
    for (int read; (read = bytes.read()) >= 0; ) {
      next++;
      if (read == '\n') break;
      if (read == '\r') return bytes.read() == '\n' ? next + 1 : next;
    }
    return next;
  }
}
