import { ensureStarted, findCluster } from '../../src/cluster/index.ts';
import { archiveHadoopClasses } from '../../src/cluster/services/class-archive.ts';
import { setUpCluster } from '../../src/cluster/setup.ts';
import { stopServices } from '../../src/cluster/supervisor/stop.ts';
import { testHome, testSettings } from './cluster-home.ts';

/** Starts the test cluster. With MILLRACE_TEST_KEEP=1 it is used as it was set up, and left running. */
export default async function setup() {
  const keepRunning = process.env.MILLRACE_TEST_KEEP === '1';
  const existingCluster = keepRunning ? findCluster(testHome) : undefined;
  const stop = async () => {
    const cluster = findCluster(testHome);
    if (cluster && !keepRunning) await stopServices(cluster, [], () => {});
  };
  try {
    if (existingCluster) {
      await ensureStarted(existingCluster, []);
      // scripts/test.sh installs without starting, which leaves this step out.
      await archiveHadoopClasses(existingCluster, console.error);
    } else await setUpCluster({ home: testHome, settings: testSettings, add: [] }, console.error);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}
