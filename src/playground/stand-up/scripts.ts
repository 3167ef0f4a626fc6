/** Who speaks, by their place among the test users, and what they say. */
type Remark = readonly [speaker: number, text: string];

/** Played in turn, one for each stand-up. */
export const SCRIPTS: readonly (readonly Remark[])[] = [
  [
    [1, "Morning all! Quick sync, I have a hard stop in ten minutes."],
    [2, "Yesterday I fixed the login bug. Today I fix what the fix did."],
    [3, "Still on the migration. It is 90% finished, same as last week."],
    [0, "I need a review on my PR. It's only 4,000 lines, and most of them are good."],
    [1, "Love it. Does that align with the roadmap?"],
    [0, "I think so. Does anyone know where the roadmap is?"],
    [2, "In a spreadsheet that links to slides that link to the spreadsheet."],
    [3, "One blocker: the test is flaky. It only passes when people look at it."],
    [1, "Can we leverage that? Maybe a stakeholder wants to help."],
    [0, "I don't have the bandwidth for a deep dive, but I can try a paddle."],
    [2, "Heads up, the customer demo is tomorrow, so please don't deploy anything interesting."],
    [3, "Sure. Unrelated question: how does a rollback work?"],
    [1, "Okay, let's take this offline and circle back. Great synergy, team."],
  ],
  [
    [3, "Sorry I'm running late, my calendar had a meeting about this meeting."],
    [1, "No worries. Let's kick off with a high-level update."],
    [0, "The new dashboard is ready. It has no data, but it loads really fast."],
    [2, "I picked some low-hanging fruit and the whole branch came down."],
    [1, "Will it move the needle?"],
    [2, "It moved the release to Friday."],
    [3, "I started to clean up the tech debt and found a note from me that says sorry."],
    [0, "Actually, the client wants to add AI. They're not sure what to."],
    [1, "Good idea. That's our north star going forward."],
    [3, "I thought the north star was the database upgrade?"],
    [1, "We have a robust ecosystem of north stars."],
    [2, "I'll open a ticket to estimate how long the estimate will take."],
    [0, "Thanks. At the end of the day, it's nearly time for lunch."],
  ],
];

/** Lines that fit any term, for when a script runs out before anyone has won. */
export const FOLLOW_UPS: readonly ((term: string) => string)[] = [
  (term) => `One more thing: my notes just say “${term}”, underlined twice.`,
  (term) => `Who wrote “${term}” on the whiteboard in permanent marker?`,
  (term) => `Finance replied. The entire message is “${term}”.`,
  (term) => `Can we name the offsite “${term}”? The mugs are already printed.`,
  (term) => `Legal says we may keep “${term}” if we never define it.`,
  (term) => `The consultants' verdict is in, and it is “${term}”.`,
];

/** Wins the round where the rules ask for a call. */
export const CALL = "I believe that's bingo.";
