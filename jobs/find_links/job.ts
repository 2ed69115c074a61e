import { findLinks, type Job } from 'millrace';

/** Finds which users appear with which anonymous ids, for `millrace erase`. */
export default { name: 'find_links', steps: [findLinks()] } satisfies Job;
