import { entries, type Grammar } from "./grammar.ts";

export const CORPORATE: Grammar = {
  sentence: entries(`We need to {verb} a/an {adjective} {noun}.`),
  verb: entries(`leverage | unlock | reimagine | operationalize`),
  adjective: entries(`agile | holistic | scalable | unified`),
  noun: entries(`roadmap | paradigm | flywheel | ecosystem`),
};
