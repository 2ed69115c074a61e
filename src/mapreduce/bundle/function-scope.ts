// A job's code is bundled inside one function. V8 treats module-level bindings as mutable and checks them at every use,
// even in a hot loop, but constant-folds those of a function.
import { isBuiltin } from 'node:module';
import type { Plugin } from 'esbuild';

/** What the code assigns to this name becomes the bundle's default export. */
export const EXPORTED = '__millraceJob';

/** The text before and after the bundled code. */
export const SCOPE = {
  opening: `let ${EXPORTED}; await (async () => {`,
  closing: `})(); export default ${EXPORTED};`,
};

/** Turns imports of Node's own modules into calls of `require`, since a function can hold no `import`. */
export const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup(bundler) {
    const namespace = 'builtin';
    bundler.onResolve({ filter: /^\w/ }, ({ kind, path }) =>
      kind === 'import-statement' && isBuiltin(path) ? { path, namespace } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};
