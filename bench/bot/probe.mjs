// Loaded into the app under test, to report its stalls, processor time and memory when asked.
import { isMainThread } from "node:worker_threads";

const processorMs = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
};

if (isMainThread) {
  let last = { at: performance.now(), used: processorMs() };
  let stallMs = 0;
  setInterval(() => {
    const now = { at: performance.now(), used: processorMs() };
    // Time in which the system ran another process is not ours.
    stallMs = Math.max(stallMs, Math.min(now.at - last.at, now.used - last.used));
    last = now;
  }, 5).unref();
  process.on("message", () => {
    process.send({
      stallMs,
      processorMs: processorMs(),
      megabytes: process.memoryUsage.rss() / 1e6,
    });
    stallMs = 0;
  });
  process.channel.unref();
}
