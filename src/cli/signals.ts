/** Resolves at the first SIGTERM or SIGINT. Later ones are ignored: `npm start` passes each on twice. */
export function stopRequested(): Promise<string> {
  return new Promise((resolve) => {
    process.on("SIGTERM", resolve).on("SIGINT", resolve);
  });
}
