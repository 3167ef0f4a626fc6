import {
  describeFile,
  describeWithShares,
  isGone,
  isSeenByBot,
  storeFile,
} from "../state/files.ts";
import { type Json, refuse } from "../state/model.ts";
import type { StoredFile } from "../state/workspace.ts";
import { readContent } from "./content.ts";
import { type Methods, optional, required } from "./method.ts";
import { TIER_3, TIER_4 } from "./rate-limits.ts";

export const fileMethods: Methods = {
  "files.info": {
    scope: "files:read",
    rate: TIER_4,
    run({ workspace }, args) {
      const file = workspace.files.get(required(args, "file")) ?? refuse("file_not_found");
      if (file.mode === "tombstone") refuse("file_deleted");
      if (!isSeenByBot(workspace, file)) refuse("file_not_found");
      return {
        file: isGone(file) ? describeFile(workspace, file) : describeWithShares(workspace, file),
      };
    },
  },

  "files.delete": {
    scope: "files:write",
    rate: TIER_3,
    run({ workspace, messages }, args) {
      const file = workspace.files.get(required(args, "file")) ?? refuse("file_not_found");
      if (file.mode === "tombstone") refuse("file_deleted");
      if (file.user !== workspace.botUserId) refuse("cant_delete_file");
      void messages.deleteFile(file);
      return {};
    },
  },

  "files.list": {
    scope: "files:read",
    rate: TIER_3,
    run({ workspace }, args) {
      const channel = optional(args, "channel");
      if (channel) workspace.channelWithBot(channel);
      const all = [...workspace.files.values()]
        .filter((file) => !isGone(file) && isSeenByBot(workspace, file) && matches(file, args))
        .reverse();
      const count = Number(args.count) || 100;
      const page = Number(args.page) || 1;
      return {
        files: all
          .slice((page - 1) * count, page * count)
          .map((file) => describeWithShares(workspace, file)),
        paging: { count, total: all.length, page, pages: Math.ceil(all.length / count) },
      };
    },
  },

  "files.getUploadURLExternal": {
    scope: "files:write",
    rate: TIER_4,
    run({ workspace }, args) {
      if (!(Number(required(args, "length")) > 0)) refuse("invalid_arguments", "length");
      const { id } = storeFile(workspace, workspace.botUserId, {
        name: required(args, "filename"),
      });
      return { file_id: id, upload_url: `${workspace.app.origin}/upload/${workspace.id}-${id}` };
    },
  },

  "files.completeUploadExternal": {
    scope: "files:write",
    rate: TIER_4,
    run({ workspace, messages }, args) {
      if (!Array.isArray(args.files)) refuse("invalid_arguments", "files must be an array");
      const files = args.files.map(({ id }: Json) => {
        const file = workspace.files.get(String(id));
        const isWaiting =
          file?.user === workspace.botUserId && file.content.length > 0 && !file.shares.size;
        return isWaiting ? describeFile(workspace, file) : refuse("file_not_found", String(id));
      });
      const channel = optional(args, "channel_id");
      if (!channel) return { files };
      const content = args.blocks ? readContent(workspace, args) : { text: "" };
      messages.post(workspace.channelOpenToBot(channel), {
        ...content,
        ...workspace.asBot,
        subtype: "file_share",
        thread_ts: optional(args, "thread_ts"),
        files,
      });
      return { files };
    },
  },
};

function matches(file: StoredFile, args: Json): boolean {
  return (
    (!args.channel || [...file.shares].some(({ channel }) => channel === args.channel)) &&
    file.created >= Number(args.ts_from ?? 0)
  );
}
