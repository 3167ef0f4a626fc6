import type { Feature } from "../../runtime/feature.ts";
import { roundPostJobs } from "./announcements.ts";
import { catchUpAfterFailures, catchUpJobs, hearOrCatchUp, startCatchUp } from "./catch-up.ts";
import { channelEvents, postGreeting } from "./channel-events.ts";
import { hearClip } from "./clips.ts";
import { eraseFromSlack, erasePlayer, leaveAllRounds, pruneGames } from "./erasure.ts";
import { hearFileDeletion } from "./hearing.ts";
import { cardJobs, showHome } from "./live-cards.ts";
import { noticeJobs } from "./notices.ts";
import { appOffer, hearApp } from "./other-apps.ts";
import { dealByButton, playAgain, playingCommands, showSquares } from "./playing.ts";
import { restartByButton, roundCommands } from "./round-commands.ts";
import { postOpening } from "./round-life.ts";
import { roundClock, scheduleCommands, scheduleSkipped } from "./scheduling.ts";
import { sentCardJobs } from "./sent-cards.ts";
import { saveSettingsForm, settingCommands } from "./settings.ts";
import { ACTIONS } from "./views/actions.ts";
import { wordEditCommands } from "./word-edits.ts";
import { importCommand, importReply, importTask } from "./word-import.ts";
import { wordCommands } from "./word-lists.ts";

export { meetings } from "./meetings.ts";

const IN_CHANNEL = { command: "/bingo", needsChannel: true } as const;

export const bingo: Feature = {
  scopes: [
    ...["commands", "chat:write", "reactions:write", "users:read"],
    ...["channels:history", "channels:read", "groups:history", "groups:read"],
    // Cards go to direct messages, and word lists come and go as files.
    ...["im:history", "im:write", "files:read", "files:write"],
  ],
  commands: [
    {
      ...IN_CHANNEL,
      about:
        "Take a card of buzzwords. What people say in the channel cancels its squares, and a full line wins.",
      topic: "Playing",
      subcommands: [...playingCommands, ...roundCommands],
    },
    {
      ...IN_CHANNEL,
      topic: "The word list",
      subcommands: [...wordCommands, ...wordEditCommands, importCommand],
    },
    {
      ...IN_CHANNEL,
      topic: "The channel's settings",
      subcommands: [...settingCommands, ...scheduleCommands],
    },
  ],
  buttons: {
    [ACTIONS.deal]: dealByButton,
    [ACTIONS.restart]: restartByButton,
    [ACTIONS.playAgain]: playAgain,
    [ACTIONS.showSquares]: showSquares,
    [ACTIONS.hearApp]: hearApp,
  },
  forms: { [ACTIONS.settings]: saveSettingsForm },
  events: { ...channelEvents, app_home_opened: showHome, file_deleted: hearFileDeletion },
  onMessage: hearOrCatchUp,
  onGap: ({ database }) => startCatchUp(database),
  fileTasks: [importTask],
  jobs: [
    postOpening,
    postGreeting,
    importReply,
    scheduleSkipped,
    hearClip,
    appOffer,
    ...catchUpJobs,
    ...roundPostJobs,
    ...cardJobs,
    ...sentCardJobs,
    ...noticeJobs,
  ],
  timers: [roundClock, catchUpAfterFailures],
  prune: pruneGames,
  onOptOut: leaveAllRounds,
  erasePerson: erasePlayer,
  afterErasing: eraseFromSlack,
};
