// usage: node write-report.ts RUN_DIRECTORY. It prints the seconds that the report takes, which no command shows alone.
import { DATASETS } from '../../src/cli/datasets.ts';
import { readRecord } from '../../src/pipeline/runs/record.ts';
import { writeReport } from '../../src/report/write.ts';

const directory = process.argv[2];
const start = performance.now();
await writeReport(DATASETS, directory, readRecord(directory));
console.log((performance.now() - start) / 1000);
