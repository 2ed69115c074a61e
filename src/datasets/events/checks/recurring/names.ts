/** The checks that compare a run with earlier ones, and that `--accept` can name. */
export const RECURRING_CHECKS = [
  'input_holds_up',
  'new_files_complete',
  'new_days_have_events',
  'new_days_have_purchases',
  'events_recent',
  'rollback_holds',
] as const;
