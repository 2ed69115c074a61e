import { hash } from 'node:crypto';
import { join } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../../support/errors.ts';
import type { Session } from '../request.ts';
import type { ScheduledRun } from './task.ts';

const day = v.nullish(v.pipe(v.string(), v.isoDate('expected a day such as 2025-03-01')));
const parametersSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.strictObject({ input: v.nullish(v.union([v.string(), v.array(v.string())]), []), from: day, to: day }),
);

/** Parses the trigger's parameters from JSON. A run that has any gets its own output directory, named by `dagRunId`. */
export function createScheduledRun(session: Session, dagRunId: string, parametersJson: string): ScheduledRun & Session {
  const parsed = v.safeParse(parametersSchema, parametersJson);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw new InputError(`The run's parameters: ${v.getDotPath(issue) ?? 'all'}: ${issue.message}`);
  }
  const { from, to } = parsed.output;
  // The trigger's form submits its lines as one string or as a list, and may include blank ones.
  const input = [parsed.output.input]
    .flat()
    .flatMap((text) => text.split(/\r?\n/))
    .filter(Boolean);
  const hasParameters = Boolean(input.length > 0 || from || to);
  const { outputDirectory } = session;
  return {
    ...session,
    outputDirectory: hasParameters ? join(outputDirectory, 'manual', getDirectoryName(dagRunId)) : outputDirectory,
    hasParameters,
    parameters: { input, from, to },
  };
}

/** The id is free text. The hash distinguishes ids that are equal once their unsafe characters are replaced. */
function getDirectoryName(dagRunId: string): string {
  return `${dagRunId.replaceAll(/[^\w-]+/g, '_').slice(0, 80)}-${hash('sha256', dagRunId).slice(0, 8)}`;
}
