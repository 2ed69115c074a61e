import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The metastore's view of s3:// paths, in which each is an empty directory. The metastore creates the directory of every
 * table, but S3 has no directories, and only Trino reads and writes an Iceberg table's files. So the metastore needs
 * neither the AWS SDK nor credentials.
 */
public final class S3DirectoryFileSystem extends FileSystem {
  private URI uri;

  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    super.initialize(name, configuration);
    setConf(configuration);
    uri = name.resolve("/");
  }

  @Override
  public String getScheme() {
    return "s3";
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(uri);
  }

  @Override
  public void setWorkingDirectory(Path path) {}

  @Override
  public FileStatus getFileStatus(Path path) {
    return new FileStatus(0, true, 1, 0, 0, path);
  }

  @Override
  public FileStatus[] listStatus(Path path) {
    return new FileStatus[0];
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) {
    return true;
  }

  @Override
  public boolean delete(Path path, boolean isRecursive) throws IOException {
    throw createAccessError(path);
  }

  @Override
  public boolean rename(Path source, Path destination) throws IOException {
    throw createAccessError(source);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferBytes) throws IOException {
    throw createAccessError(path);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferBytes, Progressable progress) throws IOException {
    throw createAccessError(path);
  }

  @Override
  public FSDataOutputStream create(
      Path path, FsPermission permission, boolean overwrites, int bufferBytes, short replication, long blockBytes,
      Progressable progress) throws IOException {
    throw createAccessError(path);
  }

  private static IOException createAccessError(Path path) {
    return new IOException("The metastore has no access to files in S3: " + path);
  }
}
