import { formatCents, parseCents } from '../../../report/format.ts';
import { formatCount, formatShare } from '../../../support/format.ts';
import type { Row } from '../table-reader.ts';
import { selectTop, sumGroups } from './rank.ts';
import { createRanking } from './ranking.ts';
import type { ReportSource } from './source.ts';

const TOP_COUNT = 10;

/** The leading products and categories: by revenue, else by purchases, else by page views. */
export function createProductsView(source: ReportSource) {
  const hasViews = source.hasBehavior('pv');
  const createViewCells = (row?: { pv: number; buy: number }) => ({
    Views: hasViews ? (row ? formatCount(row.pv) : '–') : undefined,
    'Bought per view': hasViews && source.hasBehavior('buy') ? formatShare(row?.buy ?? 0, row?.pv ?? 0) : undefined,
  });
  const createRevenueRow = (name: string, [cents, quantity]: number[], counts?: { pv: number; buy: number }) => ({
    name,
    value: cents,
    cells: { Revenue: formatCents(cents), Units: formatUnits(quantity), ...createViewCells(counts) },
  });

  const products = source.hasTable('products')
    ? selectTop(source.streamRows('products'), TOP_COUNT, (row) => Number(row.revenue))
    : [];
  const productRows = products
    .filter((row) => Number(row.revenue) > 0)
    .map((row) =>
      createRevenueRow(String(row.item_id), [parseCents(row.revenue), Number(row.quantity)], {
        pv: Number(row.pv),
        buy: Number(row.buy),
      }),
    );

  // The table is ordered by purchases, and then by page views.
  const mostBought = source.streamRows('categories').take(TOP_COUNT).toArray();
  const { top, isPruned } = mostBought.length > 0 ? rankCategoryRevenue(source) : { top: [], isPruned: false };
  const counts = findCategories(source, hasViews ? top.map(([name]) => name) : []);
  const hasPurchases = mostBought.some(({ buy }) => buy > 0);
  const categoryRows =
    top.length > 0
      ? top.map(([name, sums]) => createRevenueRow(name, sums, counts.get(name)))
      : mostBought.map((row) => ({
          name: row.category_id,
          value: hasPurchases ? row.buy : row.pv,
          cells: { Purchases: hasPurchases ? formatCount(row.buy) : undefined, ...createViewCells(row) },
        }));
  return {
    products: createRanking('Product', productRows),
    categories: createRanking('Category', categoryRows),
    categoryMeasure: top.length > 0 ? 'revenue' : hasPurchases ? 'purchases' : 'views',
    isPruned,
  };
}

function rankCategoryRevenue(source: ReportSource) {
  if (!source.hasTable('category_revenue')) return { top: [], isPruned: false };
  const { groups, isPruned } = sumGroups(() =>
    source
      .streamRows('category_revenue')
      .map((row) => [String(row.category_id), [parseCents(row.revenue), Number(row.quantity)]] as const),
  );
  return { top: selectTop(groups, TOP_COUNT, ([, [cents]]) => cents).filter(([, [cents]]) => cents > 0), isPruned };
}

/** A category with revenue has purchases, so the search ends at the first row without any. */
function findCategories(source: ReportSource, names: string[]): Map<string, Row<'categories'>> {
  const rows = new Map<string, Row<'categories'>>();
  for (const row of source.streamRows('categories')) {
    if (rows.size === names.length || row.buy === 0) break;
    if (names.includes(row.category_id)) rows.set(row.category_id, row);
  }
  return rows;
}

function formatUnits(quantity: number): string {
  const [integer, fraction] = String(Number(quantity.toFixed(4))).split('.');
  return (integer === '-0' ? integer : formatCount(Number(integer))) + (fraction ? `.${fraction}` : '');
}
