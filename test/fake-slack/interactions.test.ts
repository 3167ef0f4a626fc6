import type { RespondFn } from "@slack/bolt";
import { describe, expect, test } from "vitest";
import { textOf } from "../../src/fake-slack/fake-slack.ts";
import { buttons, plain, startBolt, startWorkspace } from "./harness.ts";

const option = (value: string) => ({ text: plain(value), value });
const modal = {
  type: "modal" as const,
  callback_id: "form",
  title: plain("Form"),
  submit: plain("Save"),
  blocks: ["size", "days"].map((name) => ({
    type: "input" as const,
    block_id: name,
    label: plain(name),
    element: {
      type: "static_select" as const,
      action_id: "value",
      options: [option("3"), option("4")],
      initial_option: option("4"),
    },
  })),
};

describe.each(["socket", "http"])("over %s", (transport) => {
  async function start() {
    const workspace = await startWorkspace();
    return { ...workspace, ...(await startBolt(workspace.slack, transport)) };
  }

  test("a command's reply is private, also where the bot is not a member", async () => {
    const { slack, app, ada, bob } = await start();
    const elsewhere = slack.addChannel("elsewhere", { bot: false });
    app.command(/./, async ({ ack, respond, command }) => {
      await respond(command.text);
      await ack();
    });
    await ada.command(elsewhere, "/echo @bob & https://example.com/?a&b");
    await ada.command(elsewhere, "/escaped @bob & https://example.com/?a&b");
    expect(ada.privateReplies(elsewhere).map(textOf)).toEqual([
      "@bob & https://example.com/?a&b",
      `<@${bob.id}> &amp; <https://example.com/?a&amp;b>`,
    ]);
    expect([...elsewhere.timeline, ...bob.privateReplies()]).toEqual([]);
    await expect(ada.command(elsewhere, "/other")).rejects.toThrow("unknown_command");
  });

  test("a response_url works five times, for thirty minutes", async () => {
    const { slack, app, ada, channel, clock } = await start();
    const responders: RespondFn[] = [];
    app.command("/echo", async ({ ack, respond }) => {
      responders.push(respond);
      await ack();
    });
    await ada.command(channel, "/echo");
    await ada.command(channel, "/echo");
    for (let use = 0; use < 5; use++) await responders[0]?.("fine");
    await expect(responders[0]?.("sixth")).rejects.toThrow();
    clock.now += 31 * 60_000;
    await expect(responders[1]?.("late")).rejects.toThrow();
    expect(slack.log.refusals.map(({ error }) => error)).toEqual(["used_url", "expired_url"]);
    expect(ada.privateReplies()).toHaveLength(5);
  });

  test("a click can replace a private reply, or delete it and post in the channel", async () => {
    const { app, ada, channel } = await start();
    app.command("/echo", async ({ ack, respond }) => {
      await respond({ text: "first", blocks: [buttons("again")] });
      await ack();
    });
    app.action("again", async ({ ack, respond }) => {
      await respond({ text: "second", blocks: [buttons("send")], response_type: "in_channel" });
      await ack();
    });
    app.action("send", async ({ ack, respond }) => {
      await respond({ text: "sent", response_type: "in_channel", replace_original: false });
      await respond({ delete_original: true });
      await ack();
    });
    await ada.command(channel, "/echo");
    const [reply] = ada.privateReplies();
    expect.assert(reply);
    await ada.click(reply, "again");
    expect([...channel.timeline, ...ada.privateReplies()]).toMatchObject([
      { text: "second", is_ephemeral: true },
    ]);
    await ada.click(reply, "send");
    expect(ada.privateReplies()).toEqual([]);
    expect(channel.timeline.map(textOf)).toEqual(["sent"]);
  });

  test("a trigger opens one modal, in time, and the submission carries its state", async () => {
    const { app, client, ada, channel, clock } = await start();
    const triggers: string[] = [];
    app.command("/echo", async ({ ack, command }) => {
      triggers.push(command.trigger_id);
      await ack();
    });
    const submitted = [];
    app.view("form", async ({ ack, view }) => {
      submitted.push(Object.values(view.state.values).map((v) => v.value?.selected_option?.value));
      await ack();
    });
    await ada.command(channel, "/echo");
    await ada.command(channel, "/echo");
    const open = (index: number) =>
      client.views.open({ trigger_id: `${triggers[index]}`, view: modal });
    await open(0);
    await expect(open(0)).rejects.toThrow("exchanged_trigger_id");
    clock.now += 3001;
    await expect(open(1)).rejects.toThrow("expired_trigger_id");
    await expect(ada.submit({ size: "9" })).rejects.toThrow("no_such_option");
    await ada.submit({ size: "3" });
    expect(submitted).toEqual([["3", "4"]]);
    expect(ada.modal).toBeUndefined();
  });

  test("a shortcut carries its message, and Home is published when opened", async () => {
    const { app, ada, bob, channel } = await start();
    app.shortcut({ type: "message_action" }, async ({ ack, respond, body }) => {
      await respond(`quoted ${body.message.text}`);
      await ack();
    });
    app.event("app_home_opened", async ({ client, event }) => {
      await client.views.publish({
        user_id: event.user,
        view: { type: "home", blocks: [buttons("hi")] },
      });
    });
    await ada.shortcut(await bob.post(channel, "this"), "Quote");
    expect(ada.privateReplies().map(textOf)).toEqual(["quoted this"]);
    await ada.openHome();
    await expect.poll(() => textOf(ada.home)).toBe("hi");
    expect(bob.home).toBeUndefined();
  });

  test("a command that is not acknowledged in time is a refusal", async () => {
    const { slack, ada, channel } = await start();
    slack.transport.ackTimeoutMs = 20;
    await expect(ada.command(channel, "/echo")).rejects.toThrow("operation_timeout");
    expect(slack.log.refusals).toMatchObject([{ error: "operation_timeout" }]);
  });
});
