import { countById, createCountingJob } from 'millrace';

/** Writes `user_id, pv, cart, fav, buy`. */
export default createCountingJob(
  'user_agg',
  () => countById('user'),
  (user, [pv, cart, fav, buy]) => `${user}\t${pv}\t${cart}\t${fav}\t${buy}\n`,
);
