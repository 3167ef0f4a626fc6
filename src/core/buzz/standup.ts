import { entries, type Grammar } from "./grammar.ts";

export const STANDUP: Grammar = {
  sentence: entries(`Yesterday I {verb.past} a/an {adjective} {thing}.`),
  verb: entries(`debug | refactor | rewrite | patch`),
  adjective: entries(`flaky | ancient | haunted | undocumented`),
  thing: entries(`cron job | linter | cache | shell script`),
};
