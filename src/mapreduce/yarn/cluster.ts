import type { Gateway } from '../../storage/gateway/gateway.ts';
import type { Location } from '../../storage/location.ts';
import type { RemoteFiles } from '../../storage/remote-files.ts';
import type { Hdfs } from '../../storage/storage.ts';
import type { UploadCache } from '../../storage/upload-cache/cache.ts';
import type { HadoopConfig } from './config.ts';

/** What the runner needs of a cluster whose YARN is up. */
export interface YarnCluster {
  gateway: Gateway;
  /** The default file system's, such as `hdfs://127.0.0.1:9000`. */
  address: string;
  /** The default file system. */
  hdfs: Hdfs;
  /** The file system of a location, and its address. */
  getFileSystem(location: Location): { address: string; hdfs: Hdfs };
  remoteFiles: RemoteFiles;
  uploadCache: UploadCache;
  /** The run's temporary directory in HDFS. */
  scratch: string;
  /** Marks the run's applications. */
  tag: string;
  /** The workers are this machine, and can run this Node where it is. */
  local: boolean;
  config: HadoopConfig;
}
