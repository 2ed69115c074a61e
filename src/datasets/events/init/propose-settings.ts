import type { FieldMap } from '../../../events/fields.ts';
import { quoteExcerpt } from '../../../events/layout/choose-source.ts';
import { ANY_NAME } from '../../../events/model.ts';
import { joinDateAndTime } from '../../../events/parse/time-spelling.ts';
import { formatList } from '../../../support/format.ts';
import { guessTimeFormats, readTime } from './guess-time-format.ts';
import type { SourceProposal } from './source-proposal.ts';

const MAX_LISTED_NAMES = 200;
/** A run rejects earlier times, unless `from` is earlier still. */
const DEFAULT_MIN_SECONDS = Date.UTC(2000, 0) / 1000;

/** A row's mapped fields. */
type Row = FieldMap<string>;

/** Each event name with its count and its proposed behaviour, the most frequent first. */
export function proposeBehaviors(rows: readonly Row[], proposal: SourceProposal) {
  const builtIn = proposal.builtIn?.source;
  const groups = Map.groupBy(rows, ({ behavior = '' }) => behavior.toLowerCase());
  groups.delete('');
  const known = new Map(Object.entries(builtIn?.behaviors ?? {}).filter(([name]) => name !== ANY_NAME));
  const ignored = builtIn?.ignored ?? [];
  // A vendor's export that has its own name for a behaviour has no second one: GA4's `page_view` is not a product view.
  const takenBehaviors = new Set<string | undefined>([...groups.keys()].map((name) => known.get(name)));
  const allNames = [...groups].map(([name, { 0: first, length: rowCount }]) => {
    const guess = proposal.guessBehavior(first.behavior ?? '');
    const behavior = known.get(name) ?? (builtIn?.isVendor && takenBehaviors.has(guess) ? 'other' : guess);
    return { name, rowCount, behavior };
  });
  const eventNames = allNames.filter(({ name }) => !ignored.includes(name)).sort((a, b) => b.rowCount - a.rowCount);
  const purchaseNames = eventNames.filter(({ behavior }) => behavior === 'buy').map(({ name }) => quoteExcerpt(name));
  const hasOnlyCodes = eventNames.length > 0 && eventNames.every(({ name }) => /^\d+$/.test(name));
  const viewNames = eventNames.filter(({ behavior }) => behavior === 'pv').map(({ name }) => quoteExcerpt(name));
  const decisions = [
    viewNames.length > 1 &&
      `${formatList(viewNames, ' and ')} are mapped to pv. To count only views of products, map the rest to other.`,
    hasOnlyCodes && !builtIn && 'The event names are codes. Give each its behaviour under "behaviors".',
    purchaseNames.length === 0 &&
      'The sample has no event name that looks like a purchase. Check that yours is mapped to buy.',
    purchaseNames.length > 1 &&
      !proposal.isOrderExport &&
      `${purchaseNames.join(' and ')} are mapped to buy. If one sale sends several of them, keep one.`,
  ];
  // Past the limit, a name that is `other` is left to "*".
  const listed = eventNames.filter(({ behavior }, index) => index < MAX_LISTED_NAMES || behavior !== 'other');
  return {
    eventNames: listed.slice(0, 2 * MAX_LISTED_NAMES),
    hasUnlistedNames: listed.length < eventNames.length,
    decisions,
  };
}

/** The `timeFormat` that the times need, and `from` if they are older than a run accepts by default. */
export function proposeTimeSettings(rows: readonly Row[]) {
  const times = rows.filter(({ time }) => time).map(joinDateAndTime);
  const timeFormats = guessTimeFormats(times);
  const seconds = times.slice(0, timeFormats.length > 0 ? 20_000 : 0).map((time) => readTime(time, timeFormats[0]));
  const oldSeconds = seconds.filter((value) => value > 0 && value < DEFAULT_MIN_SECONDS).sort((a, b) => a - b);
  const isOld = oldSeconds.length * 20 > seconds.length;
  const from = isOld ? `${new Date(oldSeconds[0] * 1000).getUTCFullYear()}-01-01` : undefined;
  const example = quoteExcerpt(times[0] ?? '');
  const decisions = [
    times.length > 0 &&
      timeFormats.length === 0 &&
      `No known format reads times such as ${example}. Set "timeFormat" to their pattern.`,
    timeFormats.length > 1 &&
      `In times such as ${example}, the day or the month may come first. Uncomment one "timeFormat".`,
    from && `Times before 2000 are rejected by default, so "from" is ${from}. Confirm that no event is older.`,
  ];
  return { timeFormats: timeFormats.filter((format) => format !== 'auto'), from, decisions };
}

/** The currencies that need rates, and whether equal rows are kept. */
export function proposeMoneySettings(rows: readonly Row[], { holdsSeparateSales, isInCents }: SourceProposal) {
  const codes = rows.filter(({ amount, price }) => amount || price).map(({ currency = '' }) => currency.toUpperCase());
  const currencies = [...new Set(codes)].filter((code) => /^[A-Z]{3,5}$/.test(code)).sort();
  const needsRates = currencies.length > 1;
  const centsCurrency = isInCents && !needsRates ? currencies[0] : undefined;
  const keepsEqualRows = holdsSeparateSales && !rows.some(({ eventId }) => eventId);
  const decisions = [
    needsRates && `Amounts are in ${currencies.join(', ')}. Uncomment "rates", and give each its factor.`,
    isInCents && `Amounts are in cents, so each factor in "rates" ${needsRates ? 'must include' : 'is'} 0.01.`,
    keepsEqualRows && 'Equal order lines count as separate sales. Remove "deduplicate: false" if they are copies.',
  ];
  return { currencies: needsRates ? currencies : [], centsCurrency, keepsEqualRows, decisions };
}
