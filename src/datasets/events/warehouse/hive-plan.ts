// Chooses the SQL files that build a run's layers, and nests their queries. A step that the run does not need is left out.
import { renderFragment, type ScriptParameters, type SqlFragment } from '../../../engines/hive/script.ts';
import type { EventSettings } from '../../../events/model.ts';
import { getHiveParameters } from './hive-parameters.ts';
import type { ParsedInput } from './parse.ts';

/** A file of `hive/`, without its extension, and the parameters to run it with. */
export interface HiveStep {
  name: string;
  parameters: ScriptParameters;
}

/** The steps from the parsed input to the ADS tables `tableNames`, in order. */
export function planHiveSteps(
  settings: EventSettings,
  { files, rows }: ParsedInput,
  tableNames: readonly string[],
): HiveStep[] {
  const readers = files.map(({ reader }) => reader);
  const parameters = { ...getHiveParameters(settings), input: rows };
  const isPlain = readers.every((reader) => reader === 'plain');
  const lines = renderFragment(`dwd/${isPlain ? 'plain' : 'wide'}/lines.sql`, {});
  return [
    ...(isPlain ? planPlainDwd(settings, parameters) : planWideDwd(settings, parameters, readers.includes('plain'))),
    { name: 'dws/user_days', parameters },
    ...tableNames.map((table) => ({ name: `ads/${table}`, parameters: { lines } })),
  ];
}

function planPlainDwd({ deduplicate }: EventSettings, parameters: ScriptParameters): HiveStep[] {
  const input = nestQueries(['classified_rows'], parameters);
  return [{ name: `dwd/plain/${deduplicate ? 'distinct_events' : 'all_events'}`, parameters: { input } }];
}

function planWideDwd(
  { deduplicate, fields }: EventSettings,
  parameters: ScriptParameters,
  hasPlainFiles: boolean,
): HiveStep[] {
  const classifying = [...(hasPlainFiles ? ['wide/mixed_rows'] : []), 'classified_rows'];
  const kept = nestQueries(
    [
      ...classifying,
      'wide/valid_events',
      fields.includes('anonymous') ? 'wide/resolved_users' : 'wide/account_users',
      ...(deduplicate ? ['wide/distinct_events'] : []),
      ...(deduplicate && fields.includes('order') ? ['wide/distinct_purchases'] : []),
    ],
    { ...parameters, copy_order: renderFragment('dwd/wide/copy_order.sql', {}) },
  );
  return [
    { name: 'dwd/wide/rejected_rows', parameters: { input: nestQueries(classifying, parameters) } },
    { name: 'dwd/wide/add_columns', parameters: {} },
    { name: 'dwd/wide/events', parameters: { input: kept } },
  ];
}

/** Each query of `hive/dwd/` takes the one before it as its parameter `input`. The first takes that of `parameters`. */
function nestQueries(names: string[], parameters: ScriptParameters): SqlFragment {
  return names.reduce(
    (input, name) => renderFragment(`dwd/${name}.sql`, { ...parameters, input }),
    parameters.input as SqlFragment,
  );
}
