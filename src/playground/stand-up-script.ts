/** Who speaks, by their place among the test users, and what they say. */
type Remark = readonly [speaker: number, text: string];

const [MANAGER, ENGINEER, PRODUCT] = [1, 2, 3];

/**
 * Two days of one team. Together they use the default pack's families. The first test user never
 * speaks, so all of it counts for that user's card, and somebody wins whatever is dealt. It is also
 * the sample meeting.
 */
export const DAYS: readonly (readonly Remark[])[] = [
  [
    [
      MANAGER,
      "Morning team! Let's kick off. I have a hard stop, for a meeting about this meeting.",
    ],
    [
      ENGINEER,
      "Same as yesterday. The login fix is almost done. It has been almost done since Q2.",
    ],
    [MANAGER, "Great work! What's the ETA?"],
    [
      ENGINEER,
      "Should be easy. It works on my machine, so hopefully we can ship it by mailing customers my machine.",
    ],
    [PRODUCT, "Quick update: I did a deep dive into our KPIs. Good news, we have some."],
    [MANAGER, "Awesome. Can we leverage them to move the needle?"],
    [PRODUCT, "To be honest, I'm waiting on Finance to tell us which needle."],
    [
      ENGINEER,
      "FYI, my refactor is ready for review. Only 4,000 lines, and a bunch of them are good.",
    ],
    [MANAGER, "Sounds good. I'm swamped, so let's circle back."],
    [ENGINEER, "Gentle reminder that you circled back last week. We are now in orbit."],
    [
      PRODUCT,
      "It would be nice to hop on a call and get aligned, before the call where we get aligned.",
    ],
  ],
  [
    [
      PRODUCT,
      "A customer reached out. Their pain point is that we aren't AI-powered. They sell gravel.",
    ],
    [MANAGER, "Great point. Let's prioritize that, put it on the roadmap and find the synergy."],
    [ENGINEER, "With all due respect, our tech debt is a dumpster fire."],
    [MANAGER, "I prefer “a robust source of warmth”. Any low-hanging fruit?"],
    [ENGINEER, "I'm looking into it. No luck yet, but some progress: I now get a different error."],
    [
      ENGINEER,
      "Oops. The only blocker is that I deleted the database. Does anyone know if we need it?",
    ],
    [MANAGER, "That's on my radar. I'll spin up a war room ASAP."],
    [
      PRODUCT,
      "I said we're aware of the issue. Anecdotally it's good for the sales pipeline: they have never called this much.",
    ],
    [
      ENGINEER,
      "As far as I know there's a backup. I was playing around with a rough draft of one.",
    ],
    [MANAGER, "Love it. Big picture, this is a learning opportunity. Let's not boil the ocean."],
    [
      PRODUCT,
      "Is the database the elephant in the room? I have a great article on that. Feel free to pretend you read it.",
    ],
    [
      MANAGER,
      "Save it for the retro. Let's wrap up, and see you at happy hour. Attendance is tracked.",
    ],
  ],
];

/** Wins the round where the rules ask for a call. */
export const CALL = "I believe that's bingo.";
