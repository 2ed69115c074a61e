// usage: node query.ts TABLE.csv QUERY, where the query names the file as a table and gives one value
import { basename, dirname } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';

const [file, query] = process.argv.slice(2);
process.chdir(dirname(file));
const connection = await (await DuckDBInstance.create()).connect();
const result = await connection.runAndReadAll(query.replace(/\w+$/, `'${basename(file)}'`));
console.log(`${result.columnNames()}\n${result.getRows()}`);
