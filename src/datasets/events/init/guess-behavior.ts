import type { AnyBehavior } from '../../../events/model.ts';
import { USUAL_NAMES } from '../../../events/sources/event-names.ts';
import { splitWords } from './profile.ts';

/** The first pattern that matches an event name's words decides. */
const BEHAVIOR_PATTERNS: [RegExp, AnyBehavior][] = [
  [
    /\b(?:remov|delet|fail|error|abandon|cancel|declin|start|begin|search|(?<!wish )list\b|history|status|request|shipp|deliver)/,
    'other',
  ],
  [/\b(?:refund|return(?:s|ed)?\b|chargeback)/, 'refund'],
  [
    /\b(?:view|open|click)\w* (?:cart|basket|bag|order|wish)|\b(?:cart|basket|order|wish\w*) (?:view|page|updat)/,
    'other',
  ],
  [/\b(?:wish|fav|like|save|bookmark|collect)|addtowish/, 'fav'],
  [/cart|basket|\bbag\b|warenkorb|panier/, 'cart'],
  [
    /\b(?:purchas|buy|bought|order(?:s|ed)?\b|paid|sale\b|sold|transaction|kauf|checkout complet|complete\w* checkout)/,
    'buy',
  ],
  [/\b(?:view|seen|click|look|detail|pageview|pdp\b)/, 'pv'],
];

/** A refunded order's sale and refund cancel out, so it is ignored like one that was never paid. */
const STATUS_PATTERNS: [RegExp, ProposedBehavior][] = [
  [/\bpartially (?:refunded|paid)/, 'buy'],
  [
    /\b(?:cancel|fail|pending|hold|void|draft|expired|refund|return|unpaid|not paid|declin|fraud|trash|storn)/,
    'ignored',
  ],
  [/\b(?:paid|complete|processing|shipped|delivered|fulfilled|invoiced|authori[sz]ed|bezahlt|abgeschlossen)/, 'buy'],
];

/** A behaviour, or that the name belongs under `ignored`. */
export type ProposedBehavior = AnyBehavior | 'ignored';

/** Whether an order with this status is a sale. It is `other` if the status is unknown. */
export function guessStatusBehavior(status: string): ProposedBehavior {
  const words = splitWords(status);
  return STATUS_PATTERNS.find(([pattern]) => pattern.test(words))?.[1] ?? 'other';
}

/** The behaviour that an event name in its original letter case probably has. */
export function guessBehavior(eventName: string): AnyBehavior {
  const lowerCaseName = eventName.toLowerCase();
  if (Object.hasOwn(USUAL_NAMES, lowerCaseName)) return USUAL_NAMES[lowerCaseName];
  const words = splitWords(eventName);
  return BEHAVIOR_PATTERNS.find(([pattern]) => pattern.test(words))?.[1] ?? 'other';
}
