import { type CreateTableBuilder, type Kysely, sql } from "kysely";
import type { Engine } from "../connection.ts";

type Table = CreateTableBuilder<string, string>;

export async function up<Tables>(db: Kysely<Tables>, engine: Engine): Promise<void> {
  const table = (name: string): Table =>
    db.schema.createTable(name).addColumn("team", "text", (c) => c.notNull());
  // Ids are never reused, because caches are keyed by them.
  const numbered = (name: string): Table =>
    engine === "postgres"
      ? table(name).addColumn("id", "bigserial", (c) => c.primaryKey())
      : table(name).addColumn("id", "integer", (c) => c.primaryKey().autoIncrement());
  const belongsTo =
    (parent: "channel" | "round") =>
    (builder: Table): Table =>
      builder.addColumn(`${parent}_id`, "bigint", (c) =>
        c.notNull().references(`${parent}s.id`).onDelete("cascade"),
      );
  const required =
    (type: "text" | "bigint", ...names: string[]) =>
    (builder: Table): Table =>
      names.reduce((next, name) => next.addColumn(name, type, (c) => c.notNull()), builder);
  const optional =
    (type: "text" | "bigint", ...names: string[]) =>
    (builder: Table): Table =>
      names.reduce((next, name) => next.addColumn(name, type), builder);
  const zeroed =
    (...names: string[]) =>
    (builder: Table): Table =>
      names.reduce(
        (next, name) => next.addColumn(name, "bigint", (c) => c.notNull().defaultTo(0)),
        builder,
      );
  const index = (name: string, on: string, columns: string[]) =>
    db.schema.createIndex(name).on(on).columns(columns);

  const statements = [
    numbered("channels")
      .$call(required("text", "slack_id"))
      .addColumn("settings", "text", (c) => c.notNull().defaultTo("{}"))
      .$call(optional("text", "list_changed_by", "counts", "schedule", "scheduled_by"))
      .$call(optional("bigint", "list_id", "next_run_at"))
      .$call(zeroed("greeted", "silent_rounds"))
      .addUniqueConstraint("channels_by_slack_id", ["team", "slack_id"]),

    numbered("word_lists")
      .$call(belongsTo("channel"))
      .$call(required("text", "terms"))
      .$call(optional("text", "pack"))
      .$call(optional("bigint", "previous_id", "retired_at")),

    numbered("rounds")
      .$call(belongsTo("channel"))
      .$call(required("text", "rules", "seed", "board_version"))
      .$call(required("bigint", "list_id", "scheduled", "opened_at", "ends_at"))
      .addColumn("pauses", "text", (c) => c.notNull().defaultTo("[]"))
      .$call(optional("text", "list_changed_by", "opened_by", "opening_ts", "outcome", "ended_by"))
      .$call(optional("bigint", "ended_at"))
      .$call(zeroed("paused", "players_dealt", "stopped_schedule"))
      // Last, because SQLite reads a row from its start and this one is long.
      .$call(required("text", "counts")),
    index("one_open_round", "rounds", ["channel_id"])
      .unique()
      .where(sql.ref("ended_at"), "is", null),

    numbered("cards")
      .$call(belongsTo("round"))
      .$call(required("text", "player", "terms"))
      .$call(required("bigint", "seat", "picked", "dealt_at"))
      .addColumn("by_hand", "text", (c) => c.notNull().defaultTo("[]"))
      .$call(zeroed("has_left"))
      .$call(optional("text", "dm_channel", "dm_ts"))
      .addUniqueConstraint("one_card_a_round", ["round_id", "player"]),
    index("cards_by_player", "cards", ["team", "player"]),

    table("messages")
      .$call(belongsTo("round"))
      .$call(required("text", "ts"))
      .$call(required("bigint", "version", "words"))
      .addPrimaryKeyConstraint("messages_key", ["round_id", "ts"]),

    table("sightings")
      .$call(belongsTo("round"))
      .$call(required("text", "ts"))
      .$call(required("bigint", "term"))
      .$call(optional("text", "thread_ts", "speaker"))
      .$call(optional("bigint", "edited_at"))
      .addPrimaryKeyConstraint("sightings_key", ["round_id", "ts", "term"]),

    // Wins outlive their rounds, so round_id is no foreign key.
    table("wins")
      .$call(belongsTo("channel"))
      .$call(required("bigint", "round_id", "won_at"))
      .$call(required("text", "player"))
      .$call(optional("text", "uncounted"))
      .addPrimaryKeyConstraint("wins_key", ["round_id", "player"]),
    index("wins_by_channel", "wins", ["channel_id", "won_at"]),

    table("regulars")
      .$call(belongsTo("channel"))
      .$call(required("text", "player"))
      .addPrimaryKeyConstraint("regulars_key", ["channel_id", "player"]),

    table("people")
      .$call(required("text", "person"))
      .$call(zeroed("ignored", "opened_home"))
      .addPrimaryKeyConstraint("people_key", ["team", "person"]),

    table("lexicons")
      .$call(required("text", "name", "author", "word_columns"))
      .addPrimaryKeyConstraint("lexicons_key", ["team", "name"]),

    table("previews")
      .$call(required("text", "id", "person", "request", "phrases"))
      .$call(required("bigint", "created_at"))
      .$call(zeroed("sent"))
      .addPrimaryKeyConstraint("previews_key", ["team", "id"]),

    table("file_requests")
      .$call(required("text", "id", "person"))
      .$call(required("bigint", "asked_at"))
      .addPrimaryKeyConstraint("file_requests_key", ["team", "id"]),

    numbered("outbox")
      .$call(required("text", "marker", "kind", "intent", "lane"))
      .$call(required("bigint", "priority", "created_at", "due_at"))
      .$call(optional("text", "person", "merge_key", "lease", "parked_for"))
      .$call(optional("bigint", "expires_at"))
      .$call(zeroed("revision", "attempts", "in_doubt", "leased_until"))
      .addUniqueConstraint("outbox_merges", ["team", "merge_key"]),
    index("outbox_lanes", "outbox", ["team", "lane", "id"]),

    table("probes")
      .$call(required("bigint", "written_at"))
      .addPrimaryKeyConstraint("probes_key", ["team"]),

    table("method_limits")
      .$call(required("text", "method", "recent_sends"))
      .$call(required("bigint", "held_until"))
      .addPrimaryKeyConstraint("method_limits_key", ["team", "method"]),
  ];
  for (const statement of statements) await statement.execute();
}
