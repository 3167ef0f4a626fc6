import fc from "fast-check";
import { expect, test } from "vitest";
import { findFiles } from "../../../src/slack/files/find-files.ts";

const newestFile = async (bot) => (await findFiles(bot, "C1", { kind: "latest" }))[0].file;

/** The hardest case: a listing in any order, without `shares`, two files to a page. */
function botWith(files, { unlisted = [] } = {}) {
  const labelled = ({ id, at }) => ({ id, name: `${id}.txt`, created: Math.floor(at) });
  const info = async ({ file: id }) => {
    const file = [...files, ...unlisted].find((one) => one.id === id);
    const shares = { private: { [file.isHere ? "C1" : "C2"]: [{ ts: file.at.toFixed(6) }] } };
    return { file: { ...labelled(file), shares } };
  };
  const list = async ({ page }) => ({
    files: files.slice(page * 2 - 2, page * 2).map(labelled),
    paging: { pages: Math.ceil(files.length / 2) },
  });
  const history = async () => ({
    messages: unlisted.map((file) => ({ ts: file.at.toFixed(6), files: [labelled(file)] })),
  });
  const identity = { botId: "B1", botUserId: "U1" };
  return { identity, api: { files: { info, list }, conversations: { history } } };
}

test("the file that was shared here last is found, whatever the listing's order", async () => {
  const shares = fc.uniqueArray(fc.tuple(fc.integer({ min: 10, max: 60 }), fc.boolean()), {
    selector: ([tenths]) => tenths,
    maxLength: 12,
  });
  await fc.assert(
    fc.asyncProperty(shares, async (drawn) => {
      const files = drawn.map(([tenths, isHere]) => ({
        id: `F${tenths}`,
        at: tenths / 10,
        isHere,
      }));
      const [latest] = files.filter(({ isHere }) => isHere).sort((a, b) => b.at - a.at);
      expect((await newestFile(botWith(files)))?.id).toBe(latest?.id);
    }),
  );
});

test("a file that the listing does not have yet is found in the history", async () => {
  const unlisted = [{ id: "F2", at: 9, isHere: true }];
  const bot = botWith([{ id: "F1", at: 5, isHere: true }], { unlisted });
  expect((await newestFile(bot)).id).toBe("F2");
});
