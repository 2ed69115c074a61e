import { InputError } from '../../support/errors.ts';
import { MONEY_SCALE } from '../money.ts';

const PLAIN_DECIMAL = /^(-?)(\d+)(?:\.(\d+))?$/;
/** A usual price or quantity. It is not ambiguous, and a double holds it closely enough to round it exactly. */
const SHORT_DECIMAL = /^\d{1,9}(?:\.\d\d?)?$/;
const EXPONENT_FORM = /^[+-]?\d+(?:\.\d+)?e[+-]?\d\d?$/i;
const CURRENCY_SIGN_OR_SPACE = /\p{Sc}|[\s'’]/gu;
const POINT_DECIMAL = /^(\d*|\d{1,3}(?:,\d{3})+)(?:\.(\d*))?$/;
const COMMA_DECIMAL = /^(\d+|\d{1,3}(?:\.\d{3})+)(?:,(\d+))?$/;
/** Such as `1,234`: one and a fraction, or over a thousand. */
const AMBIGUOUS = /^-?[1-9]\d{0,2}([.,])\d{3}$/;

/** Reads the spellings of prices, quantities and amounts in one file. */
export class NumberReader {
  #commaExample?: string;
  #ambiguousPointExample?: string;

  /**
   * The number as a plain decimal such as `-1234.5`, or undefined where it is unreadable. Currency signs, grouping and a
   * decimal comma are read. Throws where a separator could mean either.
   */
  normalize(text: string): string | undefined {
    if (PLAIN_DECIMAL.test(text) && !AMBIGUOUS.test(text)) return text;
    if (EXPONENT_FORM.test(text)) return PLAIN_DECIMAL.exec(Number(text).toFixed(10))?.[0];
    const signed = text.replace(CURRENCY_SIGN_OR_SPACE, '').replace(/^\((.*)\)$|^−(.*)$/, '-$1$2');
    const ambiguousSeparator = AMBIGUOUS.exec(signed)?.[1];
    if (ambiguousSeparator === ',') throw createAmbiguityError(text);
    if (ambiguousSeparator) this.#ambiguousPointExample = text;
    const unsigned = signed.replace(/^[+-]/, '');
    const withPoint = POINT_DECIMAL.exec(unsigned);
    const [, whole, decimals] = withPoint ?? COMMA_DECIMAL.exec(unsigned) ?? [];
    if (!whole && !decimals) return undefined;
    if (!withPoint) this.#commaExample = text;
    if (this.#commaExample && this.#ambiguousPointExample) throw createAmbiguityError(this.#ambiguousPointExample);
    return `${signed.startsWith('-') ? '-' : ''}${whole.replace(/\D/g, '') || 0}${decimals ? `.${decimals}` : ''}`;
  }

  /** The number in ten-thousandths, rounded half away from zero. It is infinite where the text is unreadable. */
  read(text: string): number {
    if (SHORT_DECIMAL.test(text)) return Math.round(Number(text) * MONEY_SCALE);
    const [, sign, whole, decimals = ''] = PLAIN_DECIMAL.exec(this.normalize(text) ?? '') ?? [];
    if (whole === undefined) return Number.POSITIVE_INFINITY;
    const size = Number(whole) * MONEY_SCALE + Math.floor((Number(decimals.padEnd(5, '0').slice(0, 5)) + 5) / 10);
    return sign ? 0 - size : size;
  }
}

function createAmbiguityError(text: string): InputError {
  return new InputError(
    `in the number ${JSON.stringify(text)}, the separator may mark decimals or thousands. ` +
      'Export numbers without grouping and with a decimal point, or convert them in a transform.',
  );
}
