import fc from "fast-check";

// A fixed seed makes every property test repeatable. Set FC_SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 257) });

if (process.env.TEST_JITTER) await import("./jitter.ts");
