import type { Metric } from 'millrace';
import { activeUsers } from './active-users.ts';
import { breakdowns } from './breakdowns.ts';
import { categories } from './categories.ts';
import { categoryRevenue } from './category-revenue.ts';
import { cohorts } from './cohorts.ts';
import { customers } from './customers.ts';
import { daily } from './daily.ts';
import { dailyEvents } from './daily-events.ts';
import { dailySessions } from './daily-sessions.ts';
import { funnel } from './funnel.ts';
import { funnels } from './funnels.ts';
import { hourly } from './hourly.ts';
import { products } from './products.ts';
import { reach } from './reach.ts';
import { retention } from './retention.ts';
import { revenue } from './revenue.ts';
import { segments } from './segments.ts';
import { users } from './users.ts';

/** Every table that is computed from events. */
export const EVENT_TABLES: readonly Metric[] = [
  daily,
  hourly,
  reach,
  funnel,
  categories,
  retention,
  users,
  segments,
  dailyEvents,
  activeUsers,
  dailySessions,
  cohorts,
  funnels,
  breakdowns,
  revenue,
  categoryRevenue,
  products,
  customers,
];
