import { type Accounting, ALL_BEHAVIORS, ANY_NAME, REASONS, type Reason } from '../../../../events/model.ts';
import { formatQuantity } from '../../../../support/format.ts';

/** What makes the rows of each `malformed` or `bad_time` reason readable. None of them drops the rows. */
const REMEDIES: Partial<Record<Reason, string>> = {
  field_count: 'export the file again, whole, with quotes around fields that contain the separator',
  open_quote: 'export the file again, whole, with each quote inside a field doubled',
  invalid_json: 'export the file again, whole, with one JSON object on each line',
  invalid_text: 'set `encoding` in the config',
  nested_value: 'map the field to a path inside the object under `columns`, or use a `transform`',
  unreadable_number: 'list a placeholder for no value under `nullValues`, or convert the number in a `transform`',
  unreadable_time: 'set `timeFormat` in the config to the pattern of the times, such as "dd.MM.yyyy HH:mm:ss"',
  time_too_early: 'set `timeFormat` if the times are misread, or `from` if the events are that old',
  time_in_future: 'set `timeFormat` if day and month are swapped, or correct the clock that wrote the times',
};

/** How to count or ignore an unknown event name. */
export const UNKNOWN_NAME_REMEDY =
  `Map each under \`behaviors\` in the config to one of ${ALL_BEHAVIORS.join(', ')}, as in \`behaviors: {NAME: buy}\`. ` +
  `Once purchases and refunds are mapped, \`"${ANY_NAME}": other\` covers every other name. ` +
  'To leave a name out, list it, as in `ignored: [NAME]`.';

/** Why rows are unreadable, the most frequent reason first, each with its remedy. */
export function describeUnreadableRows({ reasons }: Required<Accounting>): string {
  return (Object.entries(reasons) as [Reason, number][])
    .filter(([reason]) => REMEDIES[reason])
    .sort(([, a], [, b]) => b - a)
    .map(([reason, rowCount]) => `For ${formatQuantity(rowCount, 'row')} (${REASONS[reason][1]}), ${REMEDIES[reason]}.`)
    .join(' ');
}
