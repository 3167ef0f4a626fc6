import { type Db, type Tx, transaction } from "../../db/database.ts";
import { deleteJobsOf } from "../../jobs/queue.ts";
import { unknownWordNote } from "../../runtime/commands.ts";
import type { Feature, Subcommand, Workspace } from "../../runtime/feature.ts";
import { endOptOut, eraseFlags, isIgnored, savePerson } from "../../runtime/people.ts";
import { buttons, type Message, message, note, paragraph } from "../../slack/blocks.ts";
import { replacing } from "../../slack/replies.ts";
import { code, t } from "../../slack/text.ts";

const OPTED_IN = t`From now on, your messages are heard while a round is open. Opting out takes you out of every round, so to play, type ${code("/bingo")} or press Deal me in.`;

const ignoreMeCommand: Subcommand = {
  name: "ignore-me",
  isBasic: true,
  args: "on|off",
  summary: "Opts you out, or back in. If you opt out, you are not heard and cannot play.",
  async run({ workspace, user, text }) {
    const value = text.toLowerCase() || "on";
    if (value !== "on" && value !== "off")
      return unknownWordNote("/bingo ignore-me", text, ["on", "off"]);
    await setIgnored(workspace, user, value === "on");
    return note(
      value === "on"
        ? t`Your messages are not heard in any channel, and you cannot play. To opt back in: ${code("/bingo ignore-me off")}.`
        : t`${OPTED_IN} To opt out: ${code("/bingo ignore-me on")}.`,
    );
  },
};

/** It applies to every channel of the workspace. */
export function setIgnored(
  workspace: Workspace,
  user: string,
  shouldIgnore: boolean,
): Promise<void> {
  return transaction(workspace.db, async (tx) => {
    await (shouldIgnore ? savePerson(tx, user, { ignored: 1 }) : endOptOut(tx, user));
    for (const feature of workspace.services.features)
      await feature.onOptChange?.(workspace, tx, user, shouldIgnore);
  });
}

const BUTTONS = {
  optOut: "bingo_opt_out",
  optIn: "bingo_opt_in",
  askToForget: "bingo_ask_to_forget",
  forget: "bingo_forget",
  cancel: "dismiss",
} as const;

/** In a Slack Connect channel, these are all that someone from another organisation can use. */
const optOutButtons: Feature["buttons"] = {
  async [BUTTONS.optOut]({ workspace, user }) {
    await setIgnored(workspace, user, true);
    return message(
      paragraph(
        "Your messages are not heard in any channel, and you cannot play. You can also have what is stored about you deleted.",
      ),
      buttons(
        { label: "Forget me", action: BUTTONS.askToForget },
        { label: "Opt back in", action: BUTTONS.optIn },
      ),
    );
  },
  async [BUTTONS.optIn]({ workspace, user }) {
    await setIgnored(workspace, user, false);
    return replacing(note(OPTED_IN));
  },
  [BUTTONS.askToForget]: () => replacing(forgetQuestion()),
};

const forgetMeCommand: Subcommand = {
  name: "forget-me",
  summary: "Deletes your data, after a confirmation.",
  run: forgetQuestion,
};

function forgetQuestion(): Message {
  return message(
    paragraph(
      "Delete your data? This deletes your cards, wins and lexicons in every channel, and removes your id from everything else. This cannot be undone.",
    ),
    buttons(
      { label: "Yes, forget me", action: BUTTONS.forget, style: "danger" },
      { label: "Cancel", action: BUTTONS.cancel },
    ),
  );
}

const forgetButtons: Feature["buttons"] = {
  [BUTTONS.cancel]: () => replacing(note("Nothing changed.")),
  async [BUTTONS.forget]({ workspace, user }) {
    const { db, services, log } = workspace;
    await erasePerson(db, services.features, user);
    // The data is gone, so a failure here must not be reported as a failure to delete it.
    await tidySlack(workspace, user).catch((err: unknown) =>
      log.warn({ err }, "could not tidy up after forget-me"),
    );
    return replacing(
      note(
        (await isIgnored(db, user))
          ? "Your data is deleted. Only your opt-out is kept."
          : t`Your data is deleted. What you write from now on is still heard in open rounds, unless you type ${code("/bingo ignore-me on")}.`,
      ),
    );
  },
};

/** Deletes what the database holds about a person. It needs no token. */
export async function erasePerson(
  db: Db,
  features: readonly Feature[],
  user: string,
): Promise<void> {
  const erase = async (tx: Tx): Promise<void> => {
    for (const feature of features) await feature.erasePerson?.(tx, user);
    await deleteJobsOf(tx, user);
    await eraseFlags(tx, user);
  };
  await transaction(db, erase);
  // In PostgreSQL, a job of theirs that was committing at that moment may have written their id.
  await transaction(db, erase);
  await db.database.scrub();
}

/** Must follow `erasePerson`. It takes away what Slack still shows that person. */
export async function tidySlack(workspace: Workspace, user: string): Promise<void> {
  for (const feature of workspace.services.features) await feature.afterErasing?.(workspace, user);
}

export const privacy: Feature = {
  commands: [
    { command: "/bingo", topic: "Your privacy", subcommands: [ignoreMeCommand, forgetMeCommand] },
  ],
  buttons: { ...optOutButtons, ...forgetButtons },
};
