import type { ReportSection } from '../../../pipeline/dataset.ts';
import { EventTableReader } from '../table-reader.ts';

/** The event dataset's sections of the report. */
export const eventsReportSections: ReportSection[] = [
  {
    id: 'behavior',
    label: 'Behaviour',
    title: 'Shopper behaviour',
    template: 'events/behavior',
    load: async (directory, record) => (await import('./behavior.ts')).createBehaviorView(directory, record),
  },
  {
    id: 'custom',
    label: 'Custom metrics',
    template: 'events/custom',
    load: async (directory) => (await import('../user-metrics/report.ts')).createCustomChartsView(directory),
  },
  {
    id: 'changes',
    label: 'Changes',
    template: 'events/changes',
    load: async (directory) => (await import('../changes/report.ts')).createChangesView(directory),
  },
  {
    id: 'accounting',
    label: 'Row accounting',
    template: 'events/accounting',
    load: async (directory) =>
      (await import('./accounting.ts')).createAccountingView(new EventTableReader(directory).accounting),
  },
];
