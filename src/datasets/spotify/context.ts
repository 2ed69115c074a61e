import type { RunContext } from '../../pipeline/context.ts';
import type { Stage } from '../../pipeline/stage.ts';
import type { SpotifyDatasetConfig } from './config.ts';
import type { SpotifyPlan } from './plan.ts';

export type SpotifyRunContext = RunContext<SpotifyPlan, SpotifyDatasetConfig>;
export type SpotifyStage = Stage<SpotifyPlan, SpotifyDatasetConfig>;
