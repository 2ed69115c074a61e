package millrace;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;

/** Reads a split's ranges in turn, a block at a time. */
final class BlockReader implements RecordReader<BytesWritable, BytesWritable> {
  private final Iterator<BlockInputFormat.FileRange> ranges;
  private final long length;
  private final JobConf job;
  private final LineChunker blocks;
  private BlockInputFormat.FileRange range;
  private RangeStream stream;
  private long finishedBytes;

  BlockReader(Iterator<BlockInputFormat.FileRange> ranges, long length, JobConf job) {
    this.ranges = ranges;
    this.length = length;
    this.job = job;
    this.blocks = new LineChunker(Integer.parseInt(job.get("millrace.line.maxbytes")));
  }

  @Override
  public boolean next(BytesWritable key, BytesWritable value) throws IOException {
    while (stream == null || !blocks.next(value)) {
      close();
      if (!ranges.hasNext()) return false;
      range = ranges.next();
      stream = new RangeStream(range, job);
      blocks.start(stream, range.name);
    }
    byte[] source = (blocks.offset() + "\t" + range.name).getBytes(StandardCharsets.UTF_8);
    key.set(source, 0, source.length);
    return true;
  }

  @Override
  public BytesWritable createKey() {
    return new BytesWritable();
  }

  @Override
  public BytesWritable createValue() {
    return new BytesWritable();
  }

  @Override
  public long getPos() throws IOException {
    return finishedBytes + (stream == null ? 0 : stream.getConsumedBytes());
  }

  @Override
  public float getProgress() throws IOException {
    return Math.min(1, (float) getPos() / Math.max(1, length));
  }

  @Override
  public void close() throws IOException {
    if (stream == null) return;
    stream.close();
    stream = null;
    finishedBytes += range.length;
  }
}
