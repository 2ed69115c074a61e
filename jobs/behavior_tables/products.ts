import { ALL_BEHAVIORS, countById, hasMoney, IdDictionary, isTransaction, type Metric, SumTable } from 'millrace';
import { BEHAVIOR_COUNTS } from './columns.ts';
import { addLineSums, formatLineSums, LINE_SUM_COLUMNS, LINE_SUM_WIDTH } from './line-sums.ts';

const NO_SALES = formatLineSums(Array(LINE_SUM_WIDTH).fill(0), 0);

/** Each item's lines by behaviour, and its quantity and revenue. */
export const products: Metric = {
  name: 'products',
  columns: { item_id: 'text', ...BEHAVIOR_COUNTS, ...LINE_SUM_COLUMNS },
  key: ['item_id'],
  verifiers: ['spark'],
  appliesTo: hasMoney,
  createFold() {
    // Most items are only viewed, so the sums of money are kept apart from the counts, which are far smaller.
    const counter = countById('item', { allBehaviors: true });
    const soldItems = new IdDictionary();
    const sales = new SumTable(ALL_BEHAVIORS.length + LINE_SUM_WIDTH);
    return {
      addLines(lines) {
        const { item, behavior, text, size } = lines;
        counter.addEvents(lines);
        for (let row = 0; row < size; row++) {
          if (!isTransaction(behavior[row])) continue;
          const offset = sales.getOffset(soldItems.indexOf(item[row], text));
          addLineSums(sales.sums, offset + ALL_BEHAVIORS.length, lines, row);
        }
      },
      *listEntries() {
        yield* counter.listEntries();
        yield* sales.listEntries((item) => [soldItems.getText(item)]);
      },
      getBytes: () => counter.getBytes() + sales.bytes + soldItems.bytes,
    };
  },
  *finish({ entries }) {
    for (const [[item], sums] of entries) {
      if (item === '') continue;
      const [quantity, revenue] =
        sums.length > ALL_BEHAVIORS.length ? formatLineSums(sums, ALL_BEHAVIORS.length) : NO_SALES;
      const [pv, cart, fav, buy] = sums;
      yield [item, pv, cart, fav, buy, quantity, revenue];
    }
  },
};
