import { randomFraction } from '../../src/events/synthetic/random.ts';

const seed = Number(process.env.MILLRACE_DRILL_SEED ?? 1);

/** The seeded random number at `index`, in [0, 1). */
export const getSeededRandom = (index) => randomFraction(seed, index);
