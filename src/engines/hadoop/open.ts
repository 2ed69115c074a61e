import { canRunNode } from '../../cluster/index.ts';
import { watchHadoop } from '../../cluster/supervisor/watch.ts';
import type { JobResult, JobRun } from '../../mapreduce/runner.ts';
import { cacheFiles } from '../../mapreduce/yarn/inputs.ts';
import { createYarnRunner } from '../../mapreduce/yarn/runner.ts';
import type { CopyCache } from '../../storage/copy-cache.ts';
import { RemoteFiles } from '../../storage/remote-files.ts';
import { openUploadCache } from '../../storage/upload-cache/cache.ts';
import { raceWithSignal } from '../../support/abortable.ts';
import { RunError } from '../../support/errors.ts';
import type { EngineConfig } from '../config.ts';
import { type ConnectOptions, connect } from './connect.ts';
import { type Hadoop, INPUT_LEASE } from './hadoop.ts';
import { claimSchemaSuffix } from './primary-output.ts';
import { createSessionId, getTemporaryRoot, removeSession, removeStaleSessions } from './sessions.ts';

/** Connects to the existing cluster, or the managed one, starting it if necessary. YARN is not used until the first job. */
export async function openHadoop(
  config: EngineConfig,
  outputDirectory: string,
  options: ConnectOptions = {},
): Promise<Hadoop> {
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
  const connection = await connect(config, { ...options, signal });
  const { address, hdfs, root, cache, gateway } = connection;
  const { schemaSuffix: suffix, primaryOutputDirectory } = await claimSchemaSuffix(connection, outputDirectory).catch(
    (error) => gateway.close().then(() => Promise.reject(error)),
  );
  const own = connection.own !== undefined;
  const lost = connection.own ? watchHadoop(connection.own, closing.signal) : new AbortController().signal;
  const id = createSessionId();
  const scratch = `${getTemporaryRoot(root)}/${id}`;
  const uploadCache = openUploadCache({
    hdfs,
    root,
    scratch,
    cache,
    owner: id,
    limitBytes: config.hadoop.lakeGigabytes * 1e9,
  });
  const remoteFiles = new RemoteFiles((location) => connection.getFileSystem(location).hdfs, signal);
  const local = connection.own !== undefined && canRunNode(connection.own);
  const cluster = { ...connection, remoteFiles, uploadCache, scratch, tag: id, local, config: config.hadoop };

  let scratchCreated: Promise<void> | undefined;
  let yarnReady: Promise<void> | undefined;
  const begin = () => (scratchCreated ??= hdfs.makeDirectory(scratch));
  const prepareYarn = () =>
    (yarnReady ??= begin()
      .then(connection.startYarn)
      .then(() => removeStaleSessions(connection)));

  const copies: CopyCache = {
    storage: hdfs,
    getCopies: (requests, onProgress) => begin().then(() => uploadCache.getCopies(requests, onProgress)),
  };

  const retain: Hadoop['retain'] = (name, paths) => uploadCache.retain(`results${suffix}-${name}`, paths);

  async function runJob(run: JobRun): Promise<JobResult> {
    const signal = AbortSignal.any([lost, run.signal ?? []].flat());
    await raceWithSignal(prepareYarn(), signal);
    return createYarnRunner(cluster)({ ...run, signal });
  }

  async function close(): Promise<void> {
    closing.abort(new RunError('The connection to Hadoop is closed.'));
    // If HDFS is unreachable, that must not mask the run's own error. The next run removes the session.
    await scratchCreated?.then(() => removeSession(connection, id)).catch(() => {});
    await gateway.close();
  }

  return {
    own,
    address,
    hdfs,
    lost,
    directory: `${root}/results${suffix}`,
    schemaSuffix: suffix,
    primaryOutputDirectory,
    scratch: () => begin().then(() => scratch),
    runner: Object.assign(runJob, { remote: { files: remoteFiles, copies } }),
    ingest: (files) => begin().then(() => cacheFiles(cluster, files)),
    retain,
    removeStaleSessions: () => removeStaleSessions(connection),
    async purgeUploads() {
      await prepareYarn();
      await retain(INPUT_LEASE, []);
      return uploadCache.purge();
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
