import { getPackagePath } from '../../src/support/package-root.ts';
import type { BenchmarkCommand } from './measure.ts';

/** Runs the pipeline through its launcher. The tables are in `latest/` under the measurement's `outputPath`. */
export function createPipelineCommand(name: string, ...args: string[]): BenchmarkCommand {
  return {
    name,
    getArguments: (outputPath) => ['bash', getPackagePath('scripts/run_pipeline.sh'), ...args, '--out', outputPath],
  };
}
