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

  "views.publish": {
    rate: TIER_4,
    run({ workspace }, args) {
      if (!workspace.app.manifest.features.app_home.home_tab_enabled) refuse("not_enabled");
      const account = workspace.account(required(args, "user_id"));
      account.home = readView(workspace, "home", args.view, account.home?.id);
      workspace.emit("change");
      return { view: account.home };
    },
  },
};
