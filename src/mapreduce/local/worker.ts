// The entry point of a worker thread: it runs one assignment, and posts status messages and then the result.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { writeAll } from '../../formats/bytes/descriptor.ts';
import { useCompileCache } from '../../support/compile-cache.ts';
import { runWorker } from './run-worker.ts';

const STATUS_MS = 100;
const port = parentPort as MessagePort;

useCompileCache();

// A worker's standard streams wait for its event loop, which a job blocks, so output would accumulate in memory.
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (data: string | Uint8Array): boolean => {
    writeAll(2, Buffer.from(data));
    return true;
  };
}

let statusAt = -STATUS_MS;
const result = await runWorker(workerData, (message) => {
  if (performance.now() - statusAt < STATUS_MS) return;
  statusAt = performance.now();
  port.postMessage(String(message));
});
port.postMessage(result);
