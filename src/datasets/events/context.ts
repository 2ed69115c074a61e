import type { RunContext } from '../../pipeline/context.ts';
import type { Stage } from '../../pipeline/stage.ts';
import type { EventsConfig } from './config.ts';
import type { EventsPlan } from './input/plan.ts';

export type EventsRunContext = RunContext<EventsPlan, EventsConfig>;
export type EventsStage = Stage<EventsPlan, EventsConfig>;
