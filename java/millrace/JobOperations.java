package millrace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The gateway's operations on YARN. */
final class JobOperations {
  private static final long CONNECT_MS = 20_000;

  private final Map<String, Submission> jobs = new ConcurrentHashMap<>();
  private YarnClient yarn;

  void addTo(Map<String, Gateway.Operation> operations) {
    operations.put("capacity", request -> capacity());
    operations.put("submit", this::submit);
    operations.put("status", request -> status(request.get("job").asText()));
    operations.put("kill", request -> jobs.get(request.get("job").asText()).kill());
    operations.put("killTagged", request -> killTagged(request.get("tag").asText()));
  }

  /** Synchronized with {@link #submit}, so that a job that is being submitted is not missed. */
  synchronized void killUnfinished() throws IOException {
    for (Submission job : jobs.values()) job.kill();
  }

  private ObjectNode capacity() throws IOException, YarnException {
    ObjectNode capacity = Gateway.JSON.createObjectNode();
    capacity.put("largestContainerMb", yarn().getConfig().getInt(
        YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB,
        YarnConfiguration.DEFAULT_RM_SCHEDULER_MAXIMUM_ALLOCATION_MB));
    ArrayNode nodes = capacity.putArray("nodes");
    for (NodeReport node : yarn().getNodeReports(NodeState.RUNNING)) {
      nodes.addObject()
          .put("cores", node.getCapability().getVirtualCores())
          .put("memoryMb", node.getCapability().getMemorySize());
    }
    return capacity;
  }

  private synchronized String submit(JsonNode request) throws Exception {
    Submission job = new Submission(request);
    String id = job.submit();
    jobs.put(id, job);
    return id;
  }

  /** A master that exits after a failure writes "killed" into the history, so YARN's final status is checked too. */
  private ObjectNode status(String job) throws IOException, YarnException {
    ObjectNode status = jobs.get(job).status();
    if (!status.get("state").asText().equals("KILLED")) return status;
    ApplicationReport report = yarn().getApplicationReport(ApplicationId.fromString(job.replace("job", "application")));
    if (report.getFinalApplicationStatus() == FinalApplicationStatus.FAILED) status.put("state", "FAILED");
    return status.put("diagnostics", report.getDiagnostics());
  }

  private Object killTagged(String tag) throws IOException, YarnException {
    EnumSet<YarnApplicationState> unfinished = EnumSet.range(YarnApplicationState.NEW, YarnApplicationState.RUNNING);
    for (ApplicationReport application : yarn().getApplications(null, unfinished, Collections.singleton(tag))) {
      yarn().killApplication(application.getApplicationId(), "Its driver is gone.");
    }
    return null;
  }

  private synchronized YarnClient yarn() {
    if (yarn == null) {
      YarnConfiguration conf = new YarnConfiguration();
      // Hadoop would wait a quarter of an hour for a ResourceManager that is down.
      conf.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, CONNECT_MS);
      conf.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, CONNECT_MS / 2);
      yarn = YarnClient.createYarnClient();
      yarn.init(conf);
      yarn.start();
    }
    return yarn;
  }
}
