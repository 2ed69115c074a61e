#!/usr/bin/env node
import { useCompileCache } from '../support/compile-cache.ts';

// The cache serves only the modules that load after it is enabled.
useCompileCache();
const { runCommandLine } = await import('./program.ts');
await runCommandLine();
