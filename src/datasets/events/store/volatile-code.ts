// biome-ignore format: a list of patterns
const VOLATILE_EXPRESSIONS = [
  /\bstartedAt\b/, /\bDate\.now\b/, /\bDate\(\s*\)/, /\bnew Date\b(?!\s*\()/, /\bTemporal\.Now\b/, /\bMath\.random\b/,
  /\brandom(UUID|Int|Bytes)\b/, /\bprocess\.env\b/, /['"](node:)?(fs|child_process|process|sqlite)(\/promises)?['"]/,
];

/** Whether a user's code may give other results for the same events: it mentions the clock, random numbers, the environment or files. */
export function isVolatileCode(code: string): boolean {
  return VOLATILE_EXPRESSIONS.some((expression) => expression.test(code));
}
