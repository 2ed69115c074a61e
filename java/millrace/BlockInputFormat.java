package millrace;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Gives a mapper blocks of whole lines, so that Java does no work per line. The driver plans the splits, each of which
 * may hold ranges of many files. A record's key is the block's offset, a tab and the file's name.
 */
public final class BlockInputFormat implements InputFormat<BytesWritable, BytesWritable> {
  /** The lines of one file that start in a range of its bytes. */
  public static final class FileRange {
    public String path;
    public String name;
    public long start;
    public long length;
  }

  /** One mapper's ranges. */
  public static final class Split implements InputSplit {
    private FileRange[] ranges;
    private String[] hosts = {};

    @Override
    public long getLength() {
      return Arrays.stream(ranges).mapToLong(range -> range.length).sum();
    }

    @Override
    public String[] getLocations() {
      return hosts;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(ranges.length);
      for (FileRange range : ranges) {
        Text.writeString(out, range.path);
        Text.writeString(out, range.name);
        out.writeLong(range.start);
        out.writeLong(range.length);
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      ranges = new FileRange[in.readInt()];
      for (int i = 0; i < ranges.length; i++) {
        FileRange range = ranges[i] = new FileRange();
        range.path = Text.readString(in);
        range.name = Text.readString(in);
        range.start = in.readLong();
        range.length = in.readLong();
      }
    }

    @Override
    public String toString() {
      return ranges.length == 0 ? "no input" : ranges[0].name + ":" + ranges[0].start + "+" + getLength();
    }
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    FileRange[][] plan = new ObjectMapper().readValue(new File(job.getRaw("millrace.splits")), FileRange[][].class);
    // Under Kerberos a task can read only the file systems whose delegation tokens are in the job's credentials.
    Path[] paths = Arrays.stream(plan).flatMap(Arrays::stream).map(range -> new Path(range.path)).toArray(Path[]::new);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), paths, job);
    Split[] splits = new Split[plan.length];
    for (int i = 0; i < plan.length; i++) {
      splits[i] = new Split();
      splits[i].ranges = plan[i];
      if (plan[i].length > 0) splits[i].hosts = findHosts(plan[i], job);
    }
    return splits;
  }

  @Override
  public RecordReader<BytesWritable, BytesWritable> getRecordReader(InputSplit input, JobConf job, Reporter reporter) {
    Split split = (Split) input;
    return new BlockReader(Arrays.asList(split.ranges).iterator(), split.getLength(), job);
  }

  /** Where the middle of the largest range is stored. */
  private static String[] findHosts(FileRange[] ranges, JobConf job) throws IOException {
    FileRange largest = Arrays.stream(ranges).max(Comparator.comparingLong(range -> range.length)).get();
    Path path = new Path(largest.path);
    BlockLocation[] blocks = path.getFileSystem(job).getFileBlockLocations(path, largest.start + largest.length / 2, 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }
}
