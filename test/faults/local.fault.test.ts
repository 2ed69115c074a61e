import { defineLocalFaultTests } from './local-faults.ts';

defineLocalFaultTests(8);
