/** A streaming task's configuration, which a runner passes as `mapper.mjs --task FILE`. */
export interface TaskFile {
  /** Counted from 0. */
  step: number;
  params: Record<string, string>;
  /** Paths, from the task's working directory, by name. */
  sideFiles: Record<string, string>;
  /** The memory limit for the step's own state, in bytes. */
  memory: number;
  /** The caller's names for input files, by the names in the frames. */
  files: Record<string, string>;
  /** The first line, as Latin-1, of each file that was split speculatively. */
  fileHeaders?: Record<string, string>;
  /** Which streams are in Hadoop's `rawbytes` format rather than in lines. */
  framed: {
    /** The key is `OFFSET<tab>FILE`, and the value a block. */
    input: boolean;
    /** Keys and values, never in base64. Not for a sorted step. */
    shuffle: boolean;
    /** The key is an output's name, and the value whole lines of it. */
    output: boolean;
  };
}
