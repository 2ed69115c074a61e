import { globSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { TableDefinition } from '../../src/tables/definition.ts';
import { assertEqualTables } from './assertions.ts';
import { createPipelineCommand } from './commands.ts';
import type { Measure, Measurement } from './measure.ts';
import { createPeerCommands, type PeerQuery } from './peers.ts';
import type { Row } from './suite.ts';
import { createPeersRow } from './table.ts';

export interface Comparison {
  workload: string;
  /** A file, or a glob. */
  input: string;
  flags?: string[];
  query: PeerQuery;
  /** The tables that `query` writes. The default is the eight behaviour tables. */
  tables?: readonly TableDefinition[];
}

/** Measures the local pipeline, DuckDB and ClickHouse on one input, and asserts that their tables are equal. */
export async function compareWithPeers(measure: Measure, comparison: Comparison): Promise<Row> {
  const { workload, input, flags = [], query, tables } = comparison;
  const peerCommands = createPeerCommands(input, query);
  await warmPageCache(input);
  const millrace = await measure(createPipelineCommand('Millrace', input, '--engine', 'local', ...flags));
  const peers: Measurement[] = [];
  for (const command of peerCommands) {
    const peer = await measure(command);
    await assertEqualTables(join(millrace.outputPath, 'latest'), peer.outputPath, tables);
    peers.push(peer);
  }
  return createPeersRow(workload, millrace, peers);
}

/** Reads the files into the page cache and flushes pending writes, so that neither affects the first command. */
export async function warmPageCache(input: string | string[]): Promise<void> {
  await execa('cat', globSync(input), { stdout: 'ignore' });
  await execa('sync');
}
