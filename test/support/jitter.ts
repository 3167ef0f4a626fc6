// Stalls some queries and Slack calls at random, as a busy machine does. A test that fails only with
// this loaded depends on an order that the bot does not promise, or has found a race in the bot.

import { setTimeout } from "node:timers/promises";
import { DefaultQueryExecutor } from "kysely";
import { SlackApi } from "../../src/slack/api.ts";

const LONGEST_STALL_MS = 150;

function stallAround(prototype, method, chance) {
  const original = prototype[method];
  const stall = () => Math.random() < chance && setTimeout(Math.random() ** 2 * LONGEST_STALL_MS);
  prototype[method] = async function (...args) {
    await stall();
    try {
      return await original.apply(this, args);
    } finally {
      await stall();
    }
  };
}

stallAround(DefaultQueryExecutor.prototype, "executeQuery", 0.005);
stallAround(SlackApi.prototype, "apiCall", 0.15);
