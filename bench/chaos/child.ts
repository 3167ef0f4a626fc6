// Runs one setup in its own process, because four fake Slacks on one event loop answer too late.
import { runFaults } from "./run.ts";

// Left to its default, a signal skips the exit handlers that end the bot's processes.
for (const event of ["SIGINT", "SIGTERM", "disconnect"]) process.on(event, () => process.exit(1));

const report = await runFaults(JSON.parse(process.argv[2] ?? ""));
process.send?.(report, () => process.exit(0));
