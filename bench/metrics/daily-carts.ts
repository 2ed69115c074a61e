import { defineMetric } from 'millrace';

// It reads every event, and its table can be compared with the built-in `daily`.
export default defineMetric({
  name: 'daily_carts',
  columns: { day: 'day', cart: 'count' },
  key: ['day'],
  mapUser(events, emit) {
    for (const event of events) if (event.behavior === 'cart') emit({ day: event.day, cart: 1 });
  },
});
