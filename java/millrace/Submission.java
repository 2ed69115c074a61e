package millrace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobStatus;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JobHistoryUtils;
import org.apache.hadoop.streaming.StreamJob;

/** One run of Hadoop Streaming, which the driver watches itself. */
final class Submission extends StreamJob {
  private final String[] arguments;
  private int eventsSeen;
  private volatile boolean finished;

  Submission(JsonNode request) throws IOException {
    JobConf conf = new JobConf();
    // The history directory follows the staging directory unless it is named, and the driver moves the staging directory.
    conf.set(
        JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
        JobHistoryUtils.getConfiguredHistoryIntermediateDoneDirPrefix(conf));
    JsonNode properties = request.get("properties");
    properties.fieldNames().forEachRemaining(name -> conf.set(name, properties.get(name).asText()));
    setConf(conf);
    // What these directories hold joins Streaming's classes in the job's jar.
    for (JsonNode directory : request.get("directories")) packageFiles_.add(directory.asText());
    arguments = Gateway.JSON.treeToValue(request.get("arguments"), String[].class);
  }

  /** Gives the job's id. */
  String submit() throws Exception {
    if (run(arguments) != 0) throw new IOException("Hadoop Streaming refused its arguments");
    return running_.getID().toString();
  }

  @Override
  public int submitAndMonitorJob() throws IOException {
    jobConf_.setMapRunnerClass(TaskErrors.MapRunner.class);
    jobConf_.setReducerClass(TaskErrors.Reducer.class);
    jc_ = new JobClient(jobConf_);
    running_ = jc_.submitJob(jobConf_);
    return 0;
  }

  /** The job's state, the diagnostics of attempts that failed since the last call, and at the end its counters. */
  ObjectNode status() throws IOException {
    int state = running_.getJobState();
    JobStatus status = running_.getJobStatus();
    finished = state != JobStatus.PREP && state != JobStatus.RUNNING;
    ObjectNode result = Gateway.JSON.createObjectNode()
        .put("state", JobStatus.getJobRunState(state))
        .put("map", status.getMapProgress())
        .put("reduce", status.getReduceProgress())
        .put("address", status.getTrackingUrl())
        .put("diagnostics", status.getFailureInfo());
    addFailures(result.putArray("failures"));
    if (state == JobStatus.SUCCEEDED) addCounters(result.putObject("counters"));
    return result;
  }

  /** Returns once the job has ended. */
  Object kill() throws IOException {
    if (!finished) running_.killJob();
    finished = true;
    return null;
  }

  private void addFailures(ArrayNode failures) throws IOException {
    for (TaskCompletionEvent[] events; (events = running_.getTaskCompletionEvents(eventsSeen)).length > 0; ) {
      eventsSeen += events.length;
      for (TaskCompletionEvent event : events) {
        TaskCompletionEvent.Status outcome = event.getTaskStatus();
        if (outcome != TaskCompletionEvent.Status.FAILED && outcome != TaskCompletionEvent.Status.TIPFAILED) continue;
        failures.add(String.join("\n", running_.getTaskDiagnostics(event.getTaskAttemptId())));
      }
    }
  }

  private void addCounters(ObjectNode groups) throws IOException {
    Counters counters = running_.getCounters();
    if (counters == null) throw new IOException("The job's counters are gone: is the JobHistory server running?");
    for (Counters.Group group : counters) {
      ObjectNode counts = groups.putObject(group.getName());
      for (Counters.Counter counter : group) counts.put(counter.getName(), counter.getValue());
    }
  }
}
