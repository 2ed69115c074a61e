import { InputError } from '../../support/errors.ts';
import { getLatestRunId, outputPaths } from '../runs/layout.ts';

/** The published run. Reading its own directory, not `latest`, keeps a concurrent swap from mixing two runs. */
export function getPublishedRun(outputDirectory: string): { id: string; directory: string } {
  const id = getLatestRunId(outputDirectory);
  if (!id)
    throw new InputError(`Nothing is published in ${outputDirectory}. Run the pipeline first, or name another --out.`);
  return { id, directory: outputPaths.run(outputDirectory, id) };
}
