import { formatDay, hasMoney, IdDictionary, isTransaction, type Metric, SumTable } from 'millrace';
import { NONE } from './columns.ts';
import { addLineSums, formatLineSums, LINE_SUM_COLUMNS, LINE_SUM_WIDTH } from './line-sums.ts';

/** The lines give a key its row even where refunds cancel its purchases. */
const LINE_COUNT = LINE_SUM_WIDTH;

/** The quantity and revenue of bought and refunded lines, by local day and category. */
export const categoryRevenue: Metric = {
  name: 'category_revenue',
  columns: { day: 'day', category_id: 'text', ...LINE_SUM_COLUMNS },
  key: ['day', 'category_id'],
  verifiers: ['spark'],
  appliesTo: hasMoney,
  createFold() {
    const categories = new IdDictionary();
    const table = new SumTable(LINE_COUNT + 1);
    return {
      addLines(lines) {
        for (let row = 0; row < lines.size; row++) {
          if (!isTransaction(lines.behavior[row])) continue;
          const offset = table.getOffset(lines.day[row], categories.indexOf(lines.category[row], lines.text));
          addLineSums(table.sums, offset, lines, row);
          table.sums[offset + LINE_COUNT]++;
        }
      },
      listEntries: () => table.listEntries((day, category) => [day, categories.getText(category) || NONE]),
      getBytes: () => table.bytes + categories.bytes,
    };
  },
  *finish({ entries }) {
    for (const [[day, category], sums] of entries) yield [formatDay(Number(day)), category, ...formatLineSums(sums, 0)];
  },
};
