import { type CreateTableBuilder, type Kysely, sql } from "kysely";

/** An answer goes when its file does, and a list knows the choice of column that made it. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  let answers: CreateTableBuilder<string, string> = db.schema.createTable("file_answers");
  for (const name of ["team", "marker", "channel", "file", "thread", "message"])
    answers = answers.addColumn(name, "text", (column) => column.notNull());
  await answers
    .addColumn("post", "text")
    .addColumn("upload", "text")
    .addColumn("created_at", "bigint", (column) => column.notNull())
    .addPrimaryKeyConstraint("file_answers_key", ["team", "marker"])
    .execute();
  for (const name of ["file", "message"])
    await db.schema.createIndex(`answers_by_${name}`).on("file_answers").column(name).execute();

  await db.schema.alterTable("word_lists").addColumn("choice", "text").execute();
  const choices = sql<{
    id: string;
  }>`delete from file_requests where id like 'choice:%' returning id`;
  for (const { id } of (await choices.execute(db)).rows) {
    const [, , file, offered, made] = id.split(":");
    await sql`update word_lists set choice = ${`${file}:${offered}`} where id = ${Number(made)}`.execute(
      db,
    );
  }

  await sql`update outbox set intent = replace(intent, '"likeIn":{', '"mention":{')
    where kind in ('find-files', 'read-small-file', 'read-large-file')`.execute(db);
}
