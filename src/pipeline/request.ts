import type { PlanRequest, Session } from './dataset.ts';

export type { Session };

/** The arguments of `millrace run`. Flags have already overridden the config. */
export interface RunRequest extends Session, Pick<PlanRequest, 'inputs' | 'flags'> {
  /** The verifiers to skip. */
  skip: readonly string[];
  /** The checks that only warn in this run. */
  accept?: readonly string[];
  /** The last stage to run. If it is set, nothing is published. */
  until?: string;
  /** Nothing that earlier runs stored is reused. */
  full?: boolean;
  resume: boolean;
  /** Other processes may run other stages of the same run at the same time. */
  concurrent?: boolean;
}
