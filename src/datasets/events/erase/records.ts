import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Accounting } from '../../../events/model.ts';
import { readRecord, writeRecord } from '../../../pipeline/runs/record.ts';
import { writeFileAtomically } from '../../../storage/atomic-file.ts';
import type { EventsRecord } from '../record.ts';
import { ACCOUNTING_FILE } from '../table-reader.ts';
import type { ErasedIdMatcher } from './matcher.ts';

/** Redacts the fields of `run.json` that may quote rows: errors, failed checks and unknown event names. */
export async function redactRecord(directory: string, matcher: ErasedIdMatcher): Promise<EventsRecord> {
  const record: EventsRecord = readRecord(directory);
  const before = JSON.stringify(record);
  const redact = (text?: string) => text && matcher.redactText(text);
  record.error = redact(record.error);
  for (const stage of record.stages) stage.note = redact(stage.note);
  for (const check of record.checks) {
    check.detail = redact(check.detail);
    // Only a comparison with a verifier quotes a row as its actual value.
    if (check.domain === 'agreement' && check.detail) check.actual = matcher.redactText(check.actual);
  }
  for (const entry of record.unknownNames ?? []) entry[0] = matcher.redactText(entry[0]);
  if (JSON.stringify(record) !== before) await writeRecord(directory, record);
  return record;
}

/** Redacts the event names and event ids that `accounting.json` quotes. */
export async function redactAccounting(directory: string, matcher: ErasedIdMatcher): Promise<void> {
  const file = join(directory, ACCOUNTING_FILE);
  if (!existsSync(file)) return;
  const accounting: Accounting = JSON.parse(readFileSync(file, 'utf8'));
  const before = JSON.stringify(accounting);
  for (const entry of accounting.files.flatMap(({ unknownWords }) => unknownWords))
    entry[0] = matcher.redactText(entry[0]);
  for (const example of accounting.conflicts?.examples ?? []) example.eventId = matcher.redactText(example.eventId);
  if (JSON.stringify(accounting) !== before)
    await writeFileAtomically(file, `${JSON.stringify(accounting, null, 2)}\n`);
}
