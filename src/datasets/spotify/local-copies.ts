import { join } from 'node:path';
import pLimit from 'p-limit';
import type { LandedFile } from '../../spotify/landing.ts';
import { localFiles } from '../../storage/local.ts';
import { openStorage, parseLocation } from '../../storage/location.ts';
import type { SpotifyPlan } from './plan.ts';

/** The plan's files with local paths. Files in a bucket are downloaded once for each run. */
export async function fetchLocalCopies({ landing, files }: SpotifyPlan, scratch: string): Promise<LandedFile[]> {
  const location = parseLocation(landing);
  if (location.scheme === 'file') return files;
  const storage = await openStorage(location);
  return pLimit(8).map(files, async (file) => {
    const path = join(scratch, 's3', location.host, file.path);
    if (!(await localFiles.stat(path))) await storage.download(file.path, path);
    return { ...file, path };
  });
}
