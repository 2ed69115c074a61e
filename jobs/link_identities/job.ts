import { type Job, linkIdentities } from 'millrace';

/** Gives each anonymous event its user. The driver runs it before a job that groups a large input by user. */
export default { name: 'link_identities', steps: [linkIdentities()] } satisfies Job;
