import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname } from 'node:path';
import { isSea } from 'node:sea';

const MAP_COMMENT = /^\/\/# sourceMappingURL=data:application\/json;base64,(.+)$/m;
const FRAMEWORK = /\bnode:|(?:src\/mapreduce|dist\/api)\/|millrace-entry|<anonymous>/;
const MAX_FRAMES = 5;

/**
 * The job's own frames of a stack, by TypeScript file and line. A bundle's map is read only here, after a failure,
 * because Node's own support parses it at every start, and needs a flag.
 */
export function getSourceFrames(error: unknown): string[] {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const maps = new Map<string, SourceMap | undefined>();
  const translate = (location: string, url: string, line: string, column: string): string => {
    const origin = maps.getOrInsertComputed(url, readMap)?.findOrigin(Number(line), Number(column));
    return origin && 'fileName' in origin ? `${origin.fileName}:${origin.lineNumber}:${origin.columnNumber}` : location;
  };
  // In an executable Node has mapped the frames itself, as if the sources lay beside it.
  return (isSea() ? stack.replaceAll(`${dirname(process.execPath)}/`, '') : stack)
    .split('\n')
    .filter((line) => /^\s+at /.test(line))
    .map((line) => line.trim().replace(/(file:\/\/\S+\.mjs):(\d+):(\d+)/, translate))
    .filter((frame) => !FRAMEWORK.test(frame.replace(/^at .*? \(/, '')))
    .slice(0, MAX_FRAMES);
}

function readMap(url: string): SourceMap | undefined {
  const encoded = MAP_COMMENT.exec(readFileSync(new URL(url), 'latin1'))?.[1];
  return encoded ? new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString())) : undefined;
}
