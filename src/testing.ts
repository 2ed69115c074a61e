export { type MetricTestResult, runMetric } from './datasets/events/user-metrics/test-run.ts';
export type { TestEvent } from './events/user-metrics/test-events.ts';
export { runJob, type TestOptions, type TestResult } from './mapreduce/test-run.ts';
