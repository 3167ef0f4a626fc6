// The clips and transcripts of a round. Their sightings have the file's id as their source.

import { type Db, insertIfNew, type Tx, updateWhere } from "../../../db/database.ts";

export interface RoundFile {
  readonly file: string;
  /** The message that shared it. */
  readonly message: string;
  /** For a meeting: who shared its file, and who asked for it to be heard. */
  readonly sharedBy?: string | undefined;
  readonly askedBy?: string | undefined;
}

/** Returns false if the round already knows the file. */
export function insertRoundFile(tx: Tx, roundId: number, shared: RoundFile): Promise<boolean> {
  const { file, message: ts } = shared;
  return insertIfNew(tx, "round_files", { round_id: roundId, file, ts, heard: 0 });
}

/** Returns false if the file was heard before, or has been deleted. */
export function markHeard(tx: Tx, roundId: number, shared: RoundFile): Promise<boolean> {
  const { file, message, sharedBy, askedBy } = shared;
  const heard = { heard: 1, ts: message, shared_by: sharedBy, asked_by: askedBy };
  return updateWhere(tx, "round_files", { round_id: roundId, file, heard: 0 }, heard);
}

/** Each id is that of a file or of its message. Returns the ids of the files that the round knew. */
export async function deleteRoundFiles(
  { kysely }: Tx,
  roundId: number,
  ids: readonly string[],
): Promise<string[]> {
  const rows = await kysely
    .deleteFrom("round_files")
    .where("round_id", "=", roundId)
    .where((eb) => eb("file", "in", ids).or("ts", "in", ids))
    .returning("file")
    .execute();
  return rows.map(({ file }) => file);
}

/** The ids of the meetings that this player shared or asked for. */
export async function findOwnFiles(
  { kysely }: Db,
  roundId: number,
  player: string,
): Promise<string[]> {
  const rows = await kysely
    .selectFrom("round_files")
    .select("file")
    .where("round_id", "=", roundId)
    .where((eb) => eb("shared_by", "=", player).or("asked_by", "=", player))
    .execute();
  return rows.map(({ file }) => file);
}

/** Slack's ids of the channels whose open round knows this file. */
export async function findChannelsWithFile({ kysely, team }: Db, file: string): Promise<string[]> {
  const rows = await kysely
    .selectFrom("round_files")
    .innerJoin("rounds", "rounds.id", "round_files.round_id")
    .innerJoin("channels", "channels.id", "rounds.channel_id")
    .select("slack_id")
    .where("round_files.team", "=", team)
    .where("file", "=", file)
    .where("ended_at", "is", null)
    .execute();
  return rows.map(({ slack_id }) => slack_id);
}
