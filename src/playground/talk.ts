import { type Message, type Person, textOf } from "../fake-slack/fake-slack.ts";
import { refuse } from "../fake-slack/state/model.ts";
import { buttonsOf, isCard, isResult, mayCall } from "./bot-posts.ts";
import { Show } from "./show.ts";
import { CAPTIONS } from "./talk-script.ts";

const OPEN = "/bingo live 10m corporate";
/** A test user takes this many captions to dare a claim, and to confirm another test user's. */
const HESITATION = 3;
/** In a pause no tap is drawn, so a test user waits no longer than this. */
const TAP_MS = 500;

/** The sample talk. The viewer plays for themselves, and the other test users tap, claim and vouch. */
export class Talk extends Show {
  #caption = "";

  get caption(): string | undefined {
    return this.isPlaying ? this.#caption : undefined;
  }

  protected async playRound(viewer?: Person): Promise<void> {
    this.#say("The speaker is looking for the right cable. Read your card meanwhile.");
    const opening = await this.#open(viewer ?? (this.people[0] as Person));
    const cards = new Map<Person, Message>();
    for (const person of this.people.filter((other) => other !== viewer)) {
      const card = await this.ask(person, "/bingo");
      if (card && isCard(card)) cards.set(person, card);
    }
    const isOver = (): boolean =>
      this.newPosts().some((post) => post.ts > opening.ts && isResult(post));
    await this.pause(this.paceMs);
    const waited = new Map<Person, number>();
    for (const caption of CAPTIONS) {
      this.#say(caption);
      if (await this.until(isOver, this.paceMs)) return;
      for (const [person, card] of cards) {
        await this.#tap(person, card, caption);
        if (mayCall(card) || waited.has(person)) waited.set(person, (waited.get(person) ?? 0) + 1);
        if ((waited.get(person) ?? 0) >= HESITATION && mayCall(card))
          await person.click(card, "Bingo!");
      }
      // The viewer's claim is confirmed at once. Any other is first left for the viewer to confirm.
      const late = [...waited].flatMap(([person, time]) => (time >= 2 * HESITATION ? person : []));
      for (const claimant of viewer ? [viewer, ...late] : late)
        await this.#vouchFor(claimant, viewer);
    }
  }

  /** Ends any other round to make room. Resolves to the opening. */
  async #open(host: Person): Promise<Message> {
    const reply = await this.ask(host, OPEN);
    const [offer] = buttonsOf(reply).filter(({ style }) => style === "danger");
    if (reply && offer) await host.click(reply, offer.text.text);
    const opening = (): Message | undefined =>
      this.newPosts().find((post) => textOf(post).startsWith("Live"));
    await this.until(() => opening() !== undefined || buttonsOf(reply).length === 0);
    return opening() ?? refuse("no_talk", textOf(reply));
  }

  async #tap(person: Person, card: Message, caption: string): Promise<void> {
    // A ticked square's label starts with a mark, so it is not found again.
    const heard = buttonsOf(card).filter(({ text }) =>
      caption.toLowerCase().includes(text.text.toLowerCase()),
    );
    for (const { action_id = "" } of heard) {
      const shown = card.blocks;
      // The round may have ended since the last tap.
      if (buttonsOf(card).length > 0) await person.click(card, action_id);
      await this.until(() => card.blocks !== shown, TAP_MS);
    }
  }

  async #vouchFor(claimant: Person, viewer?: Person): Promise<void> {
    const witness = this.people.find((person) => person !== claimant && person !== viewer);
    for (const post of this.newPosts()) {
      const { blocks = [] } = post;
      const at = blocks.findIndex((block) => textOf(block).startsWith(`<@${claimant.id}> claims`));
      if (at >= 0) await witness?.click(post, "I heard it too", blocks[at + 1]?.block_id);
    }
  }

  #say(caption: string): void {
    this.#caption = caption;
    this.slack.workspace.emit("change");
  }
}
