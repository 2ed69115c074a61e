import { eventsDataset } from '../datasets/events/dataset.ts';
import { spotifyDataset } from '../datasets/spotify/dataset.ts';
import type { Dataset } from '../pipeline/dataset.ts';

/** The datasets that the commands hand to the pipeline. */
export const DATASETS: readonly Dataset[] = [eventsDataset, spotifyDataset];
