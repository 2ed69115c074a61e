package millrace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileChecksum;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.StringUtils;

/** The gateway's operations on files. A request names a file system by its address, and a path in it. */
final class FileOperations {
  private static final int BUFFER_BYTES = 1 << 20;

  private final Configuration conf = new Configuration();
  private final Map<Path, OutputStream> openOutputs = new ConcurrentHashMap<>();

  FileOperations() throws IOException {
    // With these, a file's checksum is the plain CRC-32 of its bytes, which the driver can compute.
    conf.set("dfs.checksum.type", "CRC32");
    conf.set("dfs.checksum.combine.mode", "COMPOSITE_CRC");
    // File systems are cached with the settings of their first use.
    FileSystem.get(conf);
  }

  void addTo(Map<String, Gateway.Operation> operations) {
    operations.put("home", request -> FileSystem.get(conf).getHomeDirectory().toString());
    operations.put("stat", request -> callOrNullIfMissing(request, r -> toEntry(fs(r).getFileStatus(path(r)))));
    operations.put("list", request -> callOrNullIfMissing(request, this::list));
    operations.put("read", request -> copy(open(request), new ByteArrayOutputStream()).toByteArray());
    operations.put("readRange", this::readRange);
    operations.put("download", this::download);
    operations.put("create", this::create);
    operations.put("write", this::write);
    operations.put("concat", this::concat);
    operations.put("checksum", this::checksum);
    operations.put("makeDirectory", request -> fs(request).mkdirs(path(request)));
    operations.put("rename", request -> fs(request).rename(path(request), path(request, "to")));
    operations.put("replace", this::replace);
    operations.put("remove", request -> fs(request).delete(path(request), true));
    operations.put("freeBytes", this::freeBytes);
  }

  private ArrayNode list(JsonNode request) throws IOException {
    ArrayNode entries = Gateway.JSON.createArrayNode();
    for (FileStatus status : fs(request).listStatus(path(request))) entries.add(toEntry(status));
    return entries;
  }

  private byte[] readRange(JsonNode request) throws IOException {
    long start = request.get("start").asLong();
    byte[] bytes = new byte[(int) (request.get("end").asLong() - start)];
    try (FSDataInputStream file = open(request)) {
      int filled = 0;
      for (int count; filled < bytes.length; filled += count) {
        count = file.read(start + filled, bytes, filled, bytes.length - filled);
        if (count < 0) return Arrays.copyOf(bytes, filled);
      }
      return bytes;
    }
  }

  private Object download(JsonNode request) throws IOException {
    copy(open(request), new FileOutputStream(request.get("file").asText()));
    return null;
  }

  private Object create(JsonNode request) throws IOException {
    copy(new FileInputStream(request.get("file").asText()), fs(request).create(path(request)));
    return null;
  }

  /** The first request for a path creates the file, and the one that has {@code isLast} closes it. */
  private Object write(JsonNode request) throws IOException {
    OutputStream output = openOutputs.remove(path(request));
    if (output == null) output = fs(request).create(path(request));
    output.write(request.get("base64").binaryValue());
    if (request.get("isLast").asBoolean()) output.close();
    else openOutputs.put(path(request), output);
    return null;
  }

  /** ViewFS does not implement this operation, so it goes to the mounted file system. */
  private Object concat(JsonNode request) throws IOException {
    Path target = fs(request).resolvePath(path(request));
    JsonNode sources = request.get("sources");
    Path[] paths = new Path[sources.size()];
    for (int i = 0; i < paths.length; i++) paths[i] = new Path(target.getParent(), new Path(sources.get(i).asText()).getName());
    target.getFileSystem(conf).concat(target, paths);
    return null;
  }

  private ObjectNode checksum(JsonNode request) throws IOException {
    // In an encryption zone the checksum is that of the cipher text.
    if (fs(request).getFileStatus(path(request)).isEncrypted()) return null;
    FileChecksum checksum = fs(request).getFileChecksum(path(request));
    if (checksum == null) return null;
    return Gateway.JSON.createObjectNode()
        .put("algorithm", checksum.getAlgorithmName())
        .put("bytes", StringUtils.byteToHexString(checksum.getBytes()));
  }

  private Object replace(JsonNode request) throws IOException {
    FileContext.getFileContext(fs(request).getUri(), conf)
        .rename(path(request), path(request, "to"), Options.Rename.OVERWRITE);
    return null;
  }

  /** ViewFS has no capacity or replication of its own, so they are those of the mounted file system. */
  private long freeBytes(JsonNode request) throws IOException {
    Path path = path(request);
    while (!fs(request).exists(path)) path = path.getParent();
    path = fs(request).resolvePath(path);
    FileSystem mounted = path.getFileSystem(conf);
    return mounted.getStatus(path).getRemaining() / mounted.getDefaultReplication(path);
  }

  private FSDataInputStream open(JsonNode request) throws IOException {
    return fs(request).open(path(request));
  }

  private FileSystem fs(JsonNode request) throws IOException {
    return path(request).getFileSystem(conf);
  }

  private static Path path(JsonNode request) {
    return path(request, "path");
  }

  private static Path path(JsonNode request, String field) {
    return new Path(request.get("address").asText() + request.get(field).asText());
  }

  private static ObjectNode toEntry(FileStatus status) {
    long fileId = status instanceof HdfsFileStatus ? ((HdfsFileStatus) status).getFileId() : 0;
    return Gateway.JSON.createObjectNode()
        .put("path", status.getPath().toUri().getPath())
        .put("isDirectory", status.isDirectory())
        .put("bytes", status.getLen())
        .put("modified", status.getModificationTime())
        .put("identity", fileId + ":" + status.getLen() + ":" + status.getModificationTime());
  }

  private static <T extends OutputStream> T copy(InputStream from, T to) throws IOException {
    IOUtils.copyBytes(from, to, BUFFER_BYTES, true);
    return to;
  }

  private static Object callOrNullIfMissing(JsonNode request, Gateway.Operation operation) throws Exception {
    try {
      return operation.call(request);
    } catch (FileNotFoundException missing) {
      return null;
    }
  }
}
