// An all-hands that has every square of the `talk` pack once. After each caption come its cues, which
// are parts of the names of those squares. A caption must fit three lines of a phone.
const SCRIPT = [
  "Let's get started. Can you see my screen? Please ignore the tab called “jobs near me”. | get started | my screen",
  "[The speaker is on mute, and seems to be making the best point of the year.] | on mute",
  "…and that's the whole strategy. As I said earlier, I am excited to find out what it means. | earlier | excited",
  "A couple of things, real quick: 94 slides. We are on a journey, and somebody has the map. | couple | Real quick | journey",
  "We did not lose a billion. We chose to decentralize it. | many zeros | -ize",
  "Next slide please. [It is a spreadsheet, photographed from across the room.] The grey bit is key. | Next slide | nobody can read | “key”",
  "Having no customers is a challenge. Going forward, we will leverage the quiet. | challenge | Going forward | Leverage",
  "Any questions? [Eleven seconds of silence. Somewhere, a blender starts.] | Any questions | silence | noise",
  "Will there be raises? Great question. It depends. Let's take it offline, where I never am. | Great question | depends | offline",
  "The new product is almost done, and ships soon. It has AI. Next we will solution what for. | almost done | Soon | AI gets | noun becomes",
  "Over to you for the demo! [The demo opens, thinks, and orders 400 staplers.] | Over to you | demo",
  "I totally agree with whoever screamed. We're looking into it. Shout-out to the stapler team! | agree | looking into | shout-out",
  "The big picture is a slam dunk, unless the headwinds get our low-hanging fruit. | big picture | sports | weather | food",
  "[A cat joins the call.] The elephant in the room is in the trenches with us. Does that make sense? | A pet | animal | A war | make sense",
  "Don't quote me, but to be honest, the one team that is safe from the reorg is… [The connection freezes.] | quote me | honest | freezes",
  "[Two people start at once.] “You go.” “No, you.” Amazing discussion. The rest is in the chat. | at once | amazing | in the chat",
  "We are short on time, so no deep dive. Basically, our QZR is up, and hopefully up is good. | short on time | deep dive | Basically | acronym | Hope",
  "At the end of the day we are a family, with values, lanyards and so on. Not per se. More on that later. | end of the day | so forth | Latin | that later",
  "One last thing. Obviously, this could have been an email. So it will also be an email. | last thing | obvious",
  "[The speaker leaves, and the camera stays on. Last call for claims.]",
];

export const TALK = SCRIPT.map((line) => {
  const [caption = "", ...cues] = line.split(" | ");
  return { caption, cues };
});
