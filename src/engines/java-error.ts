const MAX_CHARACTERS = 1500;

/** Removes the stack frames from a JVM's error message, and truncates it. */
export function summarizeJavaError(message: string): string {
  return message.replaceAll(/\n\s+(at |\.\.\. \d+ more).*/g, '').slice(0, MAX_CHARACTERS);
}
