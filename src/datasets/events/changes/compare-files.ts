import type { ManifestFile } from './manifest.ts';

/** `added` and `changed` are files of the later run, and `removed` of the earlier one. */
export type FileChanges = Record<'added' | 'changed' | 'removed', ManifestFile[]>;

/** Matches two runs' files by address. */
export function compareFiles(before: readonly ManifestFile[], after: readonly ManifestFile[]): FileChanges {
  const [beforeFiles, afterFiles] = [before, after].map(indexByAddress);
  return {
    added: after.filter(({ address }) => !beforeFiles.has(address)),
    changed: after.filter((file) => beforeFiles.has(file.address) && !isSameFile(file, beforeFiles.get(file.address))),
    removed: before.filter(({ address }) => !afterFiles.has(address)),
  };
}

/** Whether `other` exists, and equals `file` in size, modification time and identity as far as both are known. */
export function isSameFile(file: ManifestFile, other: ManifestFile | undefined): boolean {
  const isEqual = (a: unknown, b: unknown) => a === undefined || b === undefined || a === b;
  return (
    other !== undefined && (['bytes', 'modified', 'identity'] as const).every((key) => isEqual(file[key], other[key]))
  );
}

/** Maps each file's address to the file. */
export function indexByAddress(files: readonly ManifestFile[]): Map<string, ManifestFile> {
  return new Map(files.map((file) => [file.address, file]));
}
