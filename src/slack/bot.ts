import type { Game } from "../app/game.ts";
import type { SlackApi } from "./api.ts";
import type { FileReaders } from "./files/readers.ts";
import type { Identity } from "./identity.ts";
import type { Log } from "./log.ts";

/** What every listener and sender is given. */
export interface Bot {
  readonly game: Game;
  readonly api: SlackApi;
  readonly identity: Identity;
  readonly readers: FileReaders;
  readonly log: Log;
}
