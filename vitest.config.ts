import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BUILD } from "./test/support/build.ts";

export default defineConfig({
  // The compiled module starts its threads without a loader for TypeScript.
  resolve: { alias: [{ find: /^.*\/run-task\.ts$/, replacement: `${BUILD}/files/run-task.js` }] },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**", "test/installed/**"],
    globalSetup: ["test/support/build.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Files share their worker's modules, because loading Bolt takes longer than most tests do.
    // So use vi.spyOn, which is undone after each test, and never vi.mock.
    isolate: false,
    restoreMocks: true,
    // One for each core. Another would load and warm up everything again, for little gain.
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
});
