const EXPLANATIONS: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file (ENOENT). Check the path.",
  EISDIR: "That is a directory (EISDIR). Name a file inside it.",
  EACCES: "Permission to read the file was denied (EACCES). Check its owner and mode.",
};

/** The cause and the cure of a failure to read from disk. */
export function explainReadError(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return EXPLANATIONS[code] ?? `The file cannot be read: ${message}`;
}
