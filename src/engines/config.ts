import * as v from 'valibot';
import { hadoopConfig } from '../mapreduce/yarn/config.ts';
import { ENGINES } from './names.ts';
import { warehouseConfig } from './warehouse-config.ts';

/** The config entries that select the engines and say how to connect to them. */
export const engineConfig = {
  engine: v.optional(v.picklist(ENGINES)),
  hadoop: v.optional(hadoopConfig, {}),
  warehouse: v.optional(warehouseConfig, {}),
};

export type EngineConfig = v.InferOutput<v.ObjectSchema<typeof engineConfig, undefined>>;
