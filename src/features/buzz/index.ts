import type { Feature } from "../../runtime/feature.ts";
import { defineCommand, deleteCommand, listsCommand } from "./own-lexicons.ts";
import { drawAnother, drawCommand, sendPreview } from "./previews.ts";
import { eraseAuthor, prunePreviews } from "./queries.ts";
import { BUZZ_BUTTONS } from "./views.ts";

export const buzz: Feature = {
  name: "buzz",
  scopes: ["commands", "chat:write", "channels:history", "groups:history"],
  commands: [
    {
      command: "/buzz",
      about: "Makes a buzz-phrase. You see it first, and choose whether to send it.",
      subcommands: [drawCommand, listsCommand, defineCommand, deleteCommand],
    },
  ],
  buttons: {
    [BUZZ_BUTTONS.send]: sendPreview,
    [BUZZ_BUTTONS.another]: drawAnother,
  },
  prune: prunePreviews,
  erasePerson: eraseAuthor,
};
