import { statSync } from 'node:fs';
import { type CheckResult, createCheckResult, skipCheck } from '../../../pipeline/gate/check.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import { formatList, formatQuantity } from '../../../support/format.ts';
import type { CheckContext } from './context.ts';

/** Fails if the original of an input file differs from the plan: a local one in size or modification time, a remote one in identity. */
export async function checkInputUnchanged({ plan, config, signal }: CheckContext): Promise<CheckResult> {
  const originals = plan.files.flatMap((file) => (file.original ? { ...file, original: file.original } : []));
  if (originals.length === 0) return skipCheck('The input is a stream, so it has no original file.');
  const addresses = originals.map(({ original }) => original).filter(isRemoteAddress);
  const remoteFiles =
    addresses.length > 0
      ? await (await import('../../../engines/hadoop/remote-files.ts')).statRemoteFiles(addresses, config, signal)
      : undefined;
  const files = originals
    .filter(({ original, bytes, modified, identity }) => {
      if (isRemoteAddress(original)) return remoteFiles?.get(original)?.identity !== identity;
      // The plan's time is truncated to milliseconds. A double would round a time just below the next one up to it.
      const current = statSync(original, { bigint: true, throwIfNoEntry: false });
      return !current || Number(current.size) !== bytes || Number(current.mtimeMs) !== Math.floor(modified);
    })
    .map(({ name }) => name);
  return createCheckResult(files.length === 0, '0 changed files', formatQuantity(files.length, 'changed file'), {
    detail: `${formatList(files)} changed while the run was reading. Run again once nothing writes there.`,
    files,
  });
}
