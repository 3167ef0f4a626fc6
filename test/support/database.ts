import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { onTestFinished } from "vitest";

/** A PostgreSQL server on which tests may make schemas. Without it they run on SQLite alone. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

if (process.env.REQUIRE_POSTGRES && !POSTGRES_URL) {
  throw new Error("REQUIRE_POSTGRES is set, so TEST_POSTGRES_URL must be too");
}

export const ENGINES = POSTGRES_URL ? ["sqlite", "postgres"] : ["sqlite"];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The `DATABASE_URL` of an empty database that lasts until the test ends. */
export async function emptyDatabase(engine = process.env.TEST_ENGINE ?? "sqlite") {
  if (engine === "sqlite") return `sqlite:${join(scratchFolder(), "test.db")}`;
  const schema = `test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`create schema ${schema}`);
  onTestFinished(() => onServer(`drop schema ${schema} cascade`));
  const url = new URL(POSTGRES_URL);
  url.searchParams.set("options", `-c search_path=${schema}`);
  return url.href;
}

async function onServer(statement) {
  if (!POSTGRES_URL) throw new Error("this test needs TEST_POSTGRES_URL");
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
