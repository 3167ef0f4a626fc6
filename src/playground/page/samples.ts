import { DAYS } from "../stand-up-script.ts";

const NAMES = ["Test Otter", "Test Heron", "Test Badger", "Test Gecko"];

/** The stand-up as a Zoom transcript, with a turn every 40 seconds and one speaker who is not in Slack. */
function meeting(): string {
  const turns = DAYS.flat().map(([speaker, text]) => `${NAMES[speaker]}: ${text}`);
  const time = (turn: number): string => new Date(turn * 40_000).toISOString().slice(11, 23);
  const cues = ["Test Guest: Sorry, bear with me. Is this the dentist?", ...turns].map(
    (turn, index) => `${index + 1}\n${time(index)} --> ${time(index + 1)}\n${turn}\n`,
  );
  return ["WEBVTT\n", ...cues].join("\n");
}

/** Files to share, by name. */
export const SAMPLES: Readonly<Record<string, string>> = {
  "meeting.vtt": meeting(),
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
