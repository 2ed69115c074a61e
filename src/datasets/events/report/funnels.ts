import prettyMs from 'pretty-ms';
import type { FunnelSettings } from '../../../events/model.ts';
import { formatBarWidth } from '../../../report/format.ts';
import { formatCount, formatQuantity, formatShare } from '../../../support/format.ts';
import { selectTop } from './rank.ts';
import { createRanking } from './ranking.ts';
import type { ReportSource } from './source.ts';

const TOP_BREAKDOWN_COUNT = 6;
const BUILT_IN_STEPS = ['Viewed', 'Added to cart or favourites', 'Bought'];

interface Step {
  name: string;
  users: number;
  medianSeconds?: number | null;
}

/** The config's funnels, or else the built-in one if the source has its steps. */
export function createFunnelViews(source: ReportSource) {
  if (source.hasTable('funnels')) return listConfiguredFunnels(source);
  if (!source.hasBehavior('pv') || !(source.hasBehavior('cart') || source.hasBehavior('fav'))) return [];
  const steps = source.readRows('funnel').map(({ users }, index) => ({ name: BUILT_IN_STEPS[index], users }));
  const buyerCount = source.readRows('reach').find(({ behavior }) => behavior === 'buy')?.users ?? 0;
  const otherBuyerCount = buyerCount - steps[steps.length - 1].users;
  const note = otherBuyerCount > 0 ? ` ${formatQuantity(otherBuyerCount, 'other user')} bought without doing so.` : '';
  return [createFunnelView('View to purchase', describeFunnel() + note, steps)];
}

function listConfiguredFunnels(source: ReportSource) {
  const funnels = new Map<string, { steps: Step[]; breakdowns: { name: string; steps: Step[] }[] }>();
  for (const { funnel, breakdown, steps } of streamStepGroups(source)) {
    // A funnel's first group is that of all users.
    const entry = funnels.getOrInsert(funnel, { steps, breakdowns: [] });
    if (breakdown === '') continue;
    const candidates = [...entry.breakdowns, { name: breakdown, steps }];
    entry.breakdowns = selectTop(candidates, TOP_BREAKDOWN_COUNT, (group) => group.steps[0].users);
  }
  return Array.from(funnels, ([name, { steps, breakdowns }]) => {
    const settings = source.settings.funnels?.find((funnel) => funnel.name === name);
    const rows = breakdowns.map(({ name, steps }) => {
      const [first, last] = [steps[0], steps[steps.length - 1]];
      const cells = {
        Started: formatCount(first.users),
        Completed: formatShare(last.users, first.users),
        'Median time': formatSeconds(last.medianSeconds) ?? '–',
      };
      return { name, value: last.users / first.users, cells };
    });
    const breakdown = createRanking(`By ${settings?.by ?? 'value'}`, rows);
    return { ...createFunnelView(name, describeFunnel(settings), steps), breakdown };
  });
}

/** The steps of each funnel and breakdown. A breakdown may have any number of values. */
function* streamStepGroups(source: ReportSource) {
  let group: { funnel: string; breakdown: string; steps: Step[] } | undefined;
  for (const row of source.streamRows('funnels')) {
    if (!group || row.step_index === 1) {
      if (group) yield group;
      group = { funnel: String(row.funnel), breakdown: String(row.breakdown), steps: [] };
    }
    const name = String(row.step).replaceAll('|', ' or ');
    group.steps.push({ name, users: Number(row.users), medianSeconds: row.median_seconds as number | null });
  }
  if (group) yield group;
}

function createFunnelView(name: string, description: string, steps: Step[]) {
  const [first, last] = [steps[0], steps[steps.length - 1]];
  return {
    name,
    description,
    conversion: formatShare(last.users, first.users),
    medianTime: formatSeconds(last.medianSeconds),
    steps: steps.map(({ name, users, medianSeconds }, index) => {
      const previousUsers = steps[index - 1]?.users ?? 0;
      return {
        name,
        users: formatCount(users),
        share: formatShare(users, first.users),
        width: formatBarWidth(users / first.users),
        previousWidth: formatBarWidth(previousUsers / first.users),
        dropOff:
          previousUsers > 0 &&
          `${formatShare(previousUsers - users, previousUsers)} drop-off (${formatCount(previousUsers - users)})`,
        medianTime: index > 0 ? formatSeconds(medianSeconds) : undefined,
      };
    }),
  };
}

function describeFunnel(settings?: FunnelSettings): string {
  const item = settings?.sameItem ? ', on one item' : '';
  const window = settings?.withinSeconds
    ? `, within ${prettyMs(settings.withinSeconds * 1000, { verbose: true })}`
    : '';
  return `Users who took these steps in this order${item}${window}.`;
}

function formatSeconds(seconds?: number | null): string | undefined {
  if (typeof seconds !== 'number') return undefined;
  return seconds === 0 ? '0s' : prettyMs(seconds * 1000, { unitCount: 2 });
}
