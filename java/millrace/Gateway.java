package millrace;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Hadoop's client library, served to the driver as JSON lines on standard input and output. The cluster's own
 * {@code hadoop} command starts it once per run, so that its login and failover settings apply at the cost of one JVM.
 */
public final class Gateway {
  /** Hadoop 3.1 has Jackson 2.7, which lacks the replacement of this deprecated feature. */
  @SuppressWarnings("deprecation")
  static final ObjectMapper JSON = new ObjectMapper().configure(JsonGenerator.Feature.ESCAPE_NON_ASCII, true);

  /** Hadoop's client would try a ResourceManager that is down for many minutes. */
  private static final long KILL_SECONDS = 15;

  /** Handles one request. The result is sent as JSON. */
  interface Operation {
    Object call(JsonNode request) throws Exception;
  }

  private Gateway() {}

  public static void main(String[] arguments) throws Exception {
    PrintStream replies = System.out;
    System.setOut(System.err);
    Map<String, Operation> operations = new HashMap<>();
    new FileOperations().addTo(operations);
    JobOperations jobs = new JobOperations();
    jobs.addTo(operations);

    ExecutorService pool = Executors.newCachedThreadPool();
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      JsonNode request = JSON.readTree(line);
      pool.submit(() -> {
        // The prefix distinguishes a reply from the output of the cluster's start-up scripts.
        replies.println("millrace:" + JSON.writeValueAsString(handleRequest(operations, request)));
        return null;
      });
    }
    // The input also ends when the driver is killed.
    try {
      pool.submit(() -> {
        jobs.killUnfinished();
        return null;
      }).get(KILL_SECONDS, TimeUnit.SECONDS);
    } finally {
      System.exit(0);
    }
  }

  private static ObjectNode handleRequest(Map<String, Operation> operations, JsonNode request) {
    ObjectNode reply = JSON.createObjectNode().put("id", request.get("id").asLong());
    try {
      return reply.putPOJO("result", operations.get(request.get("op").asText()).call(request));
    } catch (Throwable error) {
      return reply.put("error", error.toString());
    }
  }
}
