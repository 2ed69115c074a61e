import { groupBy, sortBy } from './collections.ts';

/** Computes the rows of `funnels`, by enumerating every chain of events. */
export function computeFunnels(users, funnels) {
  const rows = funnels.flatMap((funnel) => {
    const entrants = users
      .map(({ events }) => ({ events, durations: findShortestDurations(events, funnel) }))
      .filter(({ durations }) => durations[0] < Infinity);
    const groups = funnel.by ? groupBy(entrants, ({ events }) => [getBreakdown(events, funnel)]) : [];
    return [
      ...summarizeSteps(funnel, '', entrants),
      ...groups.flatMap((group) => summarizeSteps(funnel, getBreakdown(group[0].events, funnel), group)),
    ];
  });
  return sortBy(rows, (row) => row.slice(0, 3));
}

/** Returns, for each step, the microseconds of the shortest chain that ends there, or Infinity if there is none. */
function findShortestDurations(events, funnel) {
  let chains = [[]];
  return funnel.steps.map((names) => {
    const candidates = events.filter(({ name }) => names.includes(name));
    chains = chains
      .flatMap((chain) => candidates.map((event) => [...chain, event]))
      .filter((chain) => isValidChain(chain, funnel));
    return chains.reduce((shortest, chain) => Math.min(shortest, getDuration(chain)), Infinity);
  });
}

function isValidChain(chain, { withinSeconds = Infinity, sameItem }) {
  const isInAllEvents = (item) => chain.every(({ lines }) => lines.some((line) => line.item === item));
  return (
    chain.every((event, index) => index === 0 || event.micros >= chain[index - 1].micros) &&
    chain.every((event, index) => chain.indexOf(event) === index) &&
    getDuration(chain) <= withinSeconds * 1_000_000 &&
    (!sameItem || chain[0].lines.some(({ item }) => item !== null && isInAllEvents(item)))
  );
}

const getDuration = (chain) => chain.at(-1).micros - chain[0].micros;

function getBreakdown(events, { steps, by }) {
  const keys = events
    .filter(({ name }) => steps[0].includes(name))
    .map(({ micros, dimensions }) => [micros, dimensions[by] ?? '(none)']);
  return sortBy(keys, (key) => key)[0][1];
}

function summarizeSteps({ name, steps }, breakdown, entrants) {
  return steps.map((names, index) => {
    const seconds = entrants
      .map(({ durations }) => Math.floor(durations[index] / 1_000_000))
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    return [name, breakdown, index + 1, names.join('|'), seconds.length, seconds[Math.floor((seconds.length - 1) / 2)]];
  });
}
