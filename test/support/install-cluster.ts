// Installs the test cluster's software, and starts nothing. scripts/test.sh runs it while other tests use the processor.
import { setUpCluster } from '../../src/cluster/setup.ts';
import { testHome, testSettings } from './cluster-home.ts';

await setUpCluster({ home: testHome, settings: testSettings, add: [], skipsStart: true }, console.error);
