/** The display width of text whose characters are each one column wide. The build substitutes it in yargs. */
export default function plainWidth(text: string): number {
  return text.length;
}
