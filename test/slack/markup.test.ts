import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeEntities } from "../../src/slack/markup.ts";

test("decoding undoes Slack's escaping, and only once", () => {
  const pieces = fc.array(fc.constantFrom("&", "<", ">", "lt;", "amp;", "&quot;", "a"));
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = parts.join("");
      const sent = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      expect(decodeEntities(sent)).toBe(text);
    }),
  );
});
