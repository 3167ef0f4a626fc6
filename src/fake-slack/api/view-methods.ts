import type { Json, View } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import { readView } from "./content.ts";
import { type Methods, required } from "./method.ts";
import { TIER_4 } from "./rate-limits.ts";

export const viewMethods: Methods = {
  "blocks.validate": {
    rate: TIER_4,
    run({ workspace }, { view }) {
      readView(workspace, Object(view).type === "home" ? "home" : "modal", view);
      return {};
    },
  },

  "views.open": {
    rate: TIER_4,
    run({ workspace, triggers }, args) {
      const view = readView(workspace, "modal", args.view);
      workspace.account(triggers.spend(required(args, "trigger_id"))).modal = view;
      workspace.emit("change");
      return { view };
    },
  },

  "views.update": {
    rate: TIER_4,
    run({ workspace }, args) {
      const id = required(args, "view_id");
      for (const account of workspace.accounts.values()) {
        const current = [account.modal, account.home].find((view) => view?.id === id);
        if (!current) continue;
        checkHash(current, args);
        account[current.type] = readView(workspace, current.type, args.view, id);
        workspace.emit("change");
        return { view: account[current.type] };
      }
      return refuse("not_found", id);
    },
  },

  "views.publish": {
    rate: TIER_4,
    run({ workspace }, args) {
      if (!workspace.app.manifest.features.app_home.home_tab_enabled) refuse("not_enabled");
      const account = workspace.account(required(args, "user_id"));
      checkHash(account.home, args);
      account.home = readView(workspace, "home", args.view, account.home?.id);
      workspace.emit("change");
      return { view: account.home };
    },
  },
};

function checkHash(current: View | undefined, { hash }: Json): void {
  if (hash && hash !== current?.hash) refuse("hash_conflict");
}
