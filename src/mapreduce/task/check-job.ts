import { InputError } from '../../support/errors.ts';
import { type Job, MAIN_OUTPUT } from '../step.ts';

/** Names become parts of paths and of Hadoop's options. */
const NAME = /^\w[\w-]*$/;

/** Throws unless `job` is a valid job. */
export function checkJob(job: Job | undefined): asserts job is Job {
  if (!job?.steps?.length)
    throw new InputError("The file's default export is not a job. A flow becomes one with .write().");
  const outputs = job.steps.flatMap((step) => step.outputs ?? []);
  for (const name of [job.name, ...outputs]) checkName(name);
  if (new Set([MAIN_OUTPUT, ...outputs]).size <= outputs.length)
    throw new InputError('Two outputs have the same name.');
  if (job.steps.some((step) => step.binary && step.sorted)) throw new InputError('A binary step cannot be sorted.');
}

/** Throws unless `name` is a valid job or output name. */
export function checkName(name: string): void {
  if (!NAME.test(name ?? ''))
    throw new InputError(`A job or output name takes letters, digits, _ and -, not "${name}".`);
}

/** Names one of a job's tasks in messages. */
export function formatTaskName(
  job: Pick<Job, 'name'> & { steps: { length: number } },
  step: number,
  role: string,
): string {
  return `${job.name}'s ${role}${job.steps.length > 1 ? ` (step ${step + 1})` : ''}`;
}
