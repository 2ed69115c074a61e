import { expect, test } from 'vitest';
import { findProbableCause } from '../../../src/mapreduce/yarn/failure.ts';

test('a process that exited without reporting a failure is explained by its status and its last lines', () => {
  const stderr = Buffer.from('FATAL ERROR: JavaScript heap out of memory').toString('base64');
  const diagnostics = `Error: java.lang.IllegalStateException: millrace-stderr=${stderr}
\tat millrace.TaskErrors.explain(TaskErrors.java:90)
Caused by: java.lang.RuntimeException: PipeMapRed.waitOutputThreads(): subprocess failed with code 134`;
  expect(findProbableCause(diagnostics).message).toMatch(
    /status 134: .*mapreduce\.map\.memory\.mb.*\nFATAL ERROR: JavaScript heap/,
  );
});

test("Java's own failure is given as its innermost exception", () => {
  const diagnostics = `Error: java.io.IOException: Spill failed
\tat org.apache.hadoop.mapred.MapTask.flush(MapTask.java:1)
Caused by: java.io.IOException: No space left on device
\t... 9 more`;
  expect(findProbableCause(diagnostics).message).toBe('java.io.IOException: No space left on device');
});
