import type { Service } from '../service.ts';
import { definePythonEnvironment } from '../software/python.ts';

/** dbt with its adapter for Trino. It has no process of its own. */
export const dbt: Service = {
  name: 'dbt',
  needs: ['trino'],
  software: [definePythonEnvironment('dbt', '1.11.0')],
  templates: [],
  ports: {},
};
