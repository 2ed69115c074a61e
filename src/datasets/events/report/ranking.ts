import { formatBarWidth } from '../../../report/format.ts';

/** A named row. `value` sets the length of its bar, and `note` is shown under its name. */
export interface RankingRow {
  name: string;
  note?: string;
  value: number;
  /** By column heading. A column whose cells are undefined is omitted. */
  cells: Record<string, string | undefined>;
}

/** The data of the template `ranking`: a table with a bar in each row. It is undefined without rows. */
export function createRanking(heading: string, rows: RankingRow[]) {
  if (rows.length === 0) return undefined;
  const columns = Object.keys(rows[0].cells).filter((column) => rows[0].cells[column] !== undefined);
  const maxValue = Math.max(...rows.map(({ value }) => value));
  return {
    heading,
    columns,
    rows: rows.map(({ name, note, value, cells }) => ({
      name,
      note,
      width: formatBarWidth(maxValue > 0 ? value / maxValue : 0),
      cells: columns.map((column) => cells[column]),
    })),
  };
}
