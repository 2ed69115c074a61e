import { inject, test } from 'vitest';

/** A slow test that shares the state of a `*.cluster.test.ts` file, and runs only in the project `fault`. */
export const faultTest = test.runIf(inject('projectName') === 'fault');
