package millrace;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.Iterator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.streaming.PipeMapRunner;
import org.apache.hadoop.streaming.PipeReducer;

/**
 * Adds the end of a failed subprocess's standard error to the attempt's diagnostics, which reach the driver at once.
 * Streaming only prints it into the container's log, and reports "subprocess failed with code 1".
 */
public final class TaskErrors extends PrintStream {
  private static final int LINES = 40;
  private static final int LINE_CHARS = 16_384;
  private static final long DRAIN_MS = 5_000;
  private static final TaskErrors TAIL = new TaskErrors();

  private final Deque<String> lines = new ArrayDeque<>();

  private interface IoAction {
    void run() throws IOException;
  }

  /** Streaming's map runner, with the cause in its errors. */
  public static final class MapRunner extends PipeMapRunner<Object, Object, Object, Object> {
    @Override
    public void run(RecordReader<Object, Object> input, OutputCollector<Object, Object> output, Reporter reporter)
        throws IOException {
      captureStderr();
      runWithStderrContext(() -> super.run(input, output, reporter));
    }
  }

  /** Streaming's reducer, with the cause in its errors. */
  @SuppressWarnings("rawtypes")
  public static final class Reducer extends PipeReducer {
    @Override
    public void configure(JobConf job) {
      captureStderr();
      super.configure(job);
    }

    @Override
    public void reduce(Object key, Iterator values, OutputCollector output, Reporter reporter) {
      runWithStderrContext(() -> super.reduce(key, values, output, reporter));
    }

    @Override
    public void close() {
      runWithStderrContext(super::close);
    }
  }

  private TaskErrors() {
    super(System.err, true);
  }

  @Override
  public synchronized void println(String line) {
    if (lines.size() == LINES) lines.removeFirst();
    lines.addLast(line.substring(0, Math.min(line.length(), LINE_CHARS)));
    super.println(line);
  }

  /** Encodes text as one Base64 token, which Hadoop passes through its diagnostics unchanged. */
  static String quote(String label, String text) {
    return "millrace-" + label + "=" + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
  }

  private static void captureStderr() {
    synchronized (TAIL) {
      TAIL.lines.clear();
    }
    System.setErr(TAIL);
  }

  private static void runWithStderrContext(IoAction action) {
    try {
      action.run();
    } catch (IOException | RuntimeException error) {
      awaitLastLines();
      synchronized (TAIL) {
        throw new IllegalStateException(quote("stderr", String.join("\n", TAIL.lines)), error);
      }
    }
  }

  /** Streaming throws without waiting for the thread that copies the lines, and does not expose it. */
  private static void awaitLastLines() {
    try {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getClass().getSimpleName().equals("MRErrorThread")) thread.join(DRAIN_MS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
