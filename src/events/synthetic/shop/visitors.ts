import {
  createDistribution,
  createHistogramDistribution,
  getQuantile,
  type RandomSequence,
  randomFraction,
  randomInt32,
} from '../random.ts';

export const DEVICE_TYPES = ['mobile', 'desktop', 'tablet'];
export const COUNTRIES = ['DE', 'NL', 'FR', 'AT', 'PL', 'DK', 'IT', ''];
export const TRAFFIC_SOURCES = ['', 'search', 'social', 'newsletter', 'partner'];

/** One person on one device. `deviceType`, `country` and `trafficSource` are indexes into the lists above. */
export interface Visitor {
  /** People are numbered in the order of their first visit. */
  person: number;
  deviceKey: number;
  deviceType: number;
  country: number;
  trafficSource: number;
  hasAccount: boolean;
  isNew: boolean;
}

const DEVICE_TYPE = createHistogramDistribution([60, 33, 7]);
const COUNTRY = createHistogramDistribution([46, 15, 12, 9, 7, 5, 4, 2]);
const TRAFFIC_SOURCE = createHistogramDistribution([32, 36, 16, 11, 5]);

/** The days between a person's first visit and a later one. */
// biome-ignore format: probability, value
const COHORT_AGE = createDistribution([
  [0, 0], [0.06, 1], [0.14, 3], [0.25, 7], [0.37, 14], [0.52, 30], [0.67, 60], [0.81, 130], [0.94, 365], [1, 1100],
]);

const RETURN_PROBABILITY = 0.68;

/** Each person whose number is a multiple of one of these has an account, and returns more often than the others. */
const MEMBER_INTERVAL = 4;
const REGULAR_INTERVAL = 32;

/** Chooses new and returning visitors. It stores one number for each day, and nothing for each person. */
export class VisitorPool {
  readonly #key: number;
  /** The number of the first new person of each day so far. */
  readonly #cohortStarts: number[] = [];
  #personCount = 0;

  constructor(key: number) {
    this.#key = key;
  }

  startDay(): void {
    this.#cohortStarts.push(this.#personCount);
  }

  /** Returns the visitor of the current day's next visit. */
  pickVisitor(random: RandomSequence): Visitor {
    const returningPerson = random.nextBoolean(RETURN_PROBABILITY) ? this.#pickReturningPerson(random) : undefined;
    const isNew = returningPerson === undefined;
    const person = returningPerson ?? this.#personCount++;
    const personKey = randomInt32(this.#key, person);
    const hasAccount = person % MEMBER_INTERVAL === 0;
    let deviceKey = personKey;
    if (hasAccount && !isNew && random.nextBoolean(0.25)) {
      // A second device, which for some people is the first device of another account.
      const isShared = person > 0 && randomFraction(personKey, 0) < 0.1;
      deviceKey = isShared ? randomInt32(this.#key, person - MEMBER_INTERVAL) : randomInt32(personKey, 1);
    }
    return {
      person,
      deviceKey,
      deviceType: getQuantile(DEVICE_TYPE, randomFraction(deviceKey, 2)) | 0,
      country: getQuantile(COUNTRY, randomFraction(personKey, 3)) | 0,
      trafficSource: getQuantile(TRAFFIC_SOURCE, random.nextFraction()) | 0,
      hasAccount,
      isNew,
    };
  }

  /** Returns undefined if the chosen cohort is empty or precedes the first day. */
  #pickReturningPerson(random: RandomSequence): number | undefined {
    const cohort = this.#cohortStarts.length - 1 - (getQuantile(COHORT_AGE, random.nextFraction()) | 0);
    if (cohort < 0) return undefined;
    const start = this.#cohortStarts[cohort];
    const size = (this.#cohortStarts[cohort + 1] ?? this.#personCount) - start;
    if (size === 0) return undefined;
    const person = start + random.nextInteger(size);
    const loyalty = random.nextFraction();
    return person - (person % (loyalty < 0.3 ? REGULAR_INTERVAL : loyalty < 0.7 ? MEMBER_INTERVAL : 1));
  }
}
