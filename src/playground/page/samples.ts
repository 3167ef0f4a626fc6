const MEETING = `Test Heron: Hi everyone, can you see my screen? Great. Let's get the ball rolling on Q3.
Test Gecko: Quick question. Is this the planning meeting, or the meeting to finalize its date?
Test Heron: Good question. Let's put a pin in that. I'm thrilled to say that we have a new north star.
Test Badger: To be fair, we are still working on the last one. It's 90% done.
Test Heron: Kudos! At a high level, we empower stakeholders with a seamless user experience.
Test Guest: Sorry, bear with me. Is this the dentist?
Test Heron: No, but feel free to stay. We're all in the same boat, and I need the headcount.
Test Gecko: I crunched the numbers, and the ROI is fantastic. It's a no-brainer, once we add blockchain.
Test Badger: In theory. I took a look, and it's a can of worms held together with duct tape.
Test Gecko: Makes sense. I already closed the deal, BTW. We go live on Monday, fingers crossed.
Test Badger: As I mentioned, I'm blocked on Legal, I have no bandwidth, and the server blew up for some reason.
Test Heron: Then let's divide and conquer. Top priority: ramp up, drill down and touch base.
Test Badger: Honestly, I didn't get a chance to clean up after the last time we did all three.
Test Gecko: Maybe we should throw together a first draft, and see what sticks? Any takers?
Test Badger: I tried everything. It needs review, and the bottleneck is that I'm the reviewer.
Test Guest: I could reach out to a bunch of people. My gut says that there's real appetite for this.
Test Heron: Super helpful. So we're on the same page, and making progress. More to come.
Test Gecko: Thanks for sharing, everyone. Save the date for the next one. It will be about rocket science.
Test Heron: That's a wrap. I'm giving you all two minutes back.`;

/** The layout of a Zoom transcript, with a turn every 40 seconds. */
function asWebVtt(turns: string): string {
  const time = (turn: number): string => new Date(turn * 40_000).toISOString().slice(11, 23);
  const cues = turns
    .split("\n")
    .map((turn, index) => `${index + 1}\n${time(index)} --> ${time(index + 1)}\n${turn}\n`);
  return ["WEBVTT\n", ...cues].join("\n");
}

/** Files to share, by name. */
export const SAMPLES: Readonly<Record<string, string>> = {
  "meeting.vtt": asWebVtt(MEETING),
  "sentences.txt": `I found a bug in the last build
I found a bag in the lost build
I found a bog in the list build
We ship on Friday
We shop on Friday
The patch is in the branch
The pitch is in the brunch
Please fill in the form
Please fall in the farm
Our stack is full
Our stock is full
Nobody reads the release notes
The demo starts at ten
`,
  "feedback.csv": `ticket,team,comment
101,Support,The batter is still too hot
102,Support,The butter is still too hot
103,Sales,"Good deal, fast track"
104,Sales,"Good dial, fast truck"
105,Sales,"Good duel, fist trick"
106,Design,Make the logo bigger
107,Design,Make the lego bigger
108,Finance,Please keep the receipts
`,
  "words.txt": `air cover
bikeshedding
blast radius
dogfooding
fire drill
flywheel
guardrails
happy path
k8s = kubernetes
learnings
moonshot
paper cut
parking lot
rubber duck
sanity check
ship it
spike
tiger team
war room
yak shaving
`,
};
