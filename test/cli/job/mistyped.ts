// Each marked line must fail the type check.
import { fromCsv, job, optional, sum, toCsv, toText } from 'millrace';

const rows = job('mistyped', { limit: 1 }).read(fromCsv({ name: String, price: Number }));
const names = rows.map((row) => [row.price, row.name]);

// @ts-expect-error: there is no such column
rows.map((row) => row.cost);
// @ts-expect-error: there is no such parameter
rows.map((_, { params }) => params.max);
// @ts-expect-error: only pairs can be shuffled
rows.reduce(() => []);
// @ts-expect-error: the values are text
names.combine(sum);
// @ts-expect-error: the key is a number
names.reduce((key) => [key.toUpperCase()]);
// @ts-expect-error: a row is not a line
rows.write(toText());
// @ts-expect-error: the records lack a column
rows.write(toCsv(['name', 'cost']));

const typed = job('typed').read(fromCsv({ time: Date, price: optional(Number) }));
typed.map((row) => row.time.getTime());
// @ts-expect-error: an optional column may be null
typed.map((row) => row.price.toFixed());
