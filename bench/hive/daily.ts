// usage: node daily.ts HDFS_FILE LATEST_TIME
import { openRawEventsSession } from './session.ts';

await using hive = await openRawEventsSession(process.argv[2]);
const [, ...rows] = await hive.queryRows('daily.sql', { latest: Number(process.argv[3]) });
for (const row of rows) console.log(row.join('\t'));
