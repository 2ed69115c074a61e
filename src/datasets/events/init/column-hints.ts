// What the name and the values of each field's column usually look like.
import type { SourceField } from '../../../events/fields.ts';
import { normalizeName } from '../../../events/layout/layout.ts';
import { isRanked } from '../../../events/layout/match-source.ts';
import { USUAL_COLUMNS } from '../../../events/sources/usual-columns.ts';
import { type ColumnProfile, hasMostly } from './profile.ts';

/** The rank of a name that only has a keyword, which is after those of all usual names. */
const KEYWORD_RANK = 20;
/** An order's lines are numbered from 1, under a name such as `Item #`. */
const LINE_NUMBER_RANK = 30;
const NUMBER = /^\D{0,4}\d[\d.,'\s]*\D{0,4}$/;

interface Hint {
  /** Matches the words of a likely name. */
  keywords: RegExp;
  /** Matches those of an unlikely one, even if it ends in a usual name. */
  excluded?: RegExp;
  acceptsValues?(column: ColumnProfile): boolean;
}

/** Matches `customer`, `customer no` and `id customer`, with or without the space. */
const createIdPattern = (nouns: string) =>
  new RegExp(`(?:^| |^id)(?:${nouns}) ?(?:id|key|no|nr|num|number|nummer|code|ref|uuid|guid)?$`);
const isNumeric = (column: ColumnProfile) => column.values.length === 0 || hasMostly(column, NUMBER);

const HINTS: Partial<Record<SourceField, Hint>> = {
  user: { keywords: createIdPattern('user|customer|cust|member|buyer|shopper|account|person|kunden?|cliente|usuario') },
  anonymous: { keywords: createIdPattern('anonymous|anon|visitor|cookie|pseudo') },
  behavior: {
    keywords: /(?:^| )(?:event|action|activity|behaviou?r|interaction|step|aktion) ?(?:type|name|kind|code)?$/,
    excluded: /\b(?:device|payment|user|customer|product|item|browser|page)\b/,
  },
  time: {
    keywords: /\b(?:ts|at|when|day|zeit|datum|fecha)\b|time|date|stamp/,
    excluded: /birth|sign ?up|regist|load|sync|etl/,
  },
  eventId: {
    keywords: /(?:^| )(?:event|message|insert) ?(?:id|uuid)$/,
    acceptsValues: ({ distinctCount, values }) => distinctCount * 2 > values.length,
  },
  item: {
    keywords: createIdPattern('item|product|sku|article|artikel|stock|goods|asin|listing|produkt|producto|aid'),
    excluded: /\b(?:in|order) (?:stock|item)/,
  },
  category: {
    keywords: createIdPattern('category|category name|cat|department|dept|kategorie|categoria'),
    excluded: /\b(?:device|event|traffic|user|customer|page)\b/,
  },
  order: {
    keywords: createIdPattern('order|invoice|transaction|receipt|bestell|rechnungs?'),
    excluded: /\b(?:sort|first|last|is)\b/,
  },
  currency: { keywords: /(?:^| )(?:currency|currency code|währung)$/ },
  price: {
    keywords: /(?:price|preis|prix|precio|^item cost)(?: \w{3}| (?:in )?cents)?$/,
    excluded: /total|list|original|compare|(?<!^item )cost/,
    acceptsValues: isNumeric,
  },
  quantity: { keywords: /(?:^| )(?:quantity|qty|units|menge|anzahl|cantidad)$/, acceptsValues: isNumeric },
  amount: {
    keywords:
      /(?:(?:^| )(?:amount|revenue|total|total price|sales|order value|umsatz)|betrag|summe)(?: \w{3}| (?:in )?cents)?$/,
    excluded: /tax|vat|discount|shipping|versand|steuer|rabatt|refund|qty|lifetime|ltv/,
    acceptsValues: isNumeric,
  },
};

/** How likely a column is to hold a field, by its name: 0 is the likeliest, and infinity means not at all. */
export function rankColumn(column: ColumnProfile, field: SourceField): number {
  const { keywords, excluded, acceptsValues } = HINTS[field] ?? {};
  if (excluded?.test(column.words) || acceptsValues?.(column) === false) return Number.POSITIVE_INFINITY;
  const spec = USUAL_COLUMNS[field];
  const names = [column.name, column.path.at(-1) ?? ''].map(normalizeName);
  const groups = isRanked(spec) ? spec.rankedNames : [];
  const usualRank = groups.findIndex((group) => group.some((usual) => names.includes(normalizeName(usual))));
  const rank = usualRank >= 0 ? usualRank : keywords?.test(column.words) ? KEYWORD_RANK : Number.POSITIVE_INFINITY;
  // A shallow column goes before a nested one of the same name.
  return rank + (field === 'item' && holdsLineNumbers(column) ? LINE_NUMBER_RANK : 0) + column.path.length / 100;
}

function holdsLineNumbers(column: ColumnProfile): boolean {
  const firstLineCount = column.values.filter((value) => /^1(?:\.0+)?$/.test(value)).length;
  return (
    !/id$/.test(column.words) && hasMostly(column, /^\d\d?(?:\.0+)?$/) && firstLineCount * 10 > column.values.length
  );
}
