import { matchesGlob } from 'node:path';

/** One spelling of a path: absolute, relative to the working directory or to the input, or only its last segment. */
interface PathForms {
  /** Relative to the working directory. */
  relativePath: string;
  otherForms: string[];
}

/** The config's `exclude`, which records the patterns that have matched. */
export class ExcludePatterns {
  readonly #patterns: readonly string[];
  readonly #unmatched: Set<string>;

  constructor(patterns: readonly string[]) {
    this.#patterns = patterns;
    this.#unmatched = new Set(patterns);
  }

  /** Whether any pattern matches a file, or a directory with all that it holds. */
  matches(forms: PathForms, isDirectory: boolean): boolean {
    const matching = this.#patterns.filter((pattern) => matchesPattern(pattern, forms, isDirectory));
    for (const pattern of matching) this.#unmatched.delete(pattern);
    return matching.length > 0;
  }

  /** The patterns that no call of `matches` has matched. */
  listUnmatched(): string[] {
    return [...this.#unmatched];
  }
}

function matchesPattern(pattern: string, { relativePath, otherForms }: PathForms, isDirectory: boolean): boolean {
  const glob = isDirectory ? getDirectoryGlob(pattern) : pattern;
  if (glob === undefined) return false;
  const unanchoredGlob = glob.replace(/^(\.\/)+/, '');
  const forms = unanchoredGlob === glob ? [relativePath, ...otherForms] : [relativePath];
  return forms.some((form) => form === unanchoredGlob || matchesGlob(form, unanchoredGlob));
}

/** `DIR`, `DIR/`, `DIR/*` and `DIR/**` name a directory. Other wildcards match only files: `*test*` keeps `latest/`. */
function getDirectoryGlob(pattern: string): string | undefined {
  const directory = pattern.replace(/\/\*{0,2}$/, '');
  return directory === pattern && /[*?][^/]*$/.test(pattern) ? undefined : directory;
}
