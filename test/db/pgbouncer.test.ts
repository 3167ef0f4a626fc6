import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { run } from "../support/cli.ts";
import { emptyDatabase, POSTGRES_URL, runSql, scratchFolder } from "../support/database.ts";
import { freePort } from "../support/ports.ts";
import { startTestBot } from "../support/test-bot.ts";

/** A real PgBouncer with two server connections and a self-signed certificate. Returns its URL. */
async function startPgBouncer() {
  // This is a schema, because dropping a database waits until all that other tests wrote is on disk.
  const server = new URL(await emptyDatabase("postgres"));
  const [searchPath] = /search_path=\w+/.exec(server.searchParams.get("options"));

  const cwd = scratchFolder();
  const port = await freePort();
  const certificate = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=db";
  execFileSync("openssl", `${certificate} -keyout key -out cert`.split(" "), {
    cwd,
    stdio: "pipe",
  });
  writeFileSync(join(cwd, "users"), `"${server.username}" "${server.password}"\n`);
  writeFileSync(
    join(cwd, "pgbouncer.ini"),
    `[databases]
bingo = host=${server.hostname} port=${server.port} dbname=${server.pathname.slice(1)} connect_query='set ${searchPath}'
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 2
client_tls_sslmode = allow
client_tls_key_file = key
client_tls_cert_file = cert
`,
  );
  // PgBouncer refuses to run as root, and the user that it becomes must read these files.
  for (const path of [cwd, join(cwd, "key")]) chmodSync(path, 0o755);
  const user = process.getuid() === 0 ? ["--user", "nobody"] : [];
  const PATH = `${process.env.PATH}:/usr/sbin`;
  const child = spawn("pgbouncer", ["--quiet", ...user, "pgbouncer.ini"], { cwd, env: { PATH } });
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child, "spawn");
  const url = `postgres://${server.username}:${server.password}@127.0.0.1:${port}/bingo`;
  await expect.poll(() => runSql(url, "select 1").then(() => true)).toBe(true);
  return url;
}

describe.runIf(POSTGRES_URL)("behind PgBouncer in transaction mode", () => {
  test("two replicas migrate and play a round, and transactions keep their time-outs", async () => {
    const bot = await startTestBot({ databaseUrl: await startPgBouncer(), start: false });
    await Promise.all([bot.startReplica(), bot.startReplica()]);
    await bot.useNine();
    const [line] = (await bot.card(bot.ada)).rows;
    await Promise.all(line.map((term) => bot.cy.post(bot.channel, term)));
    await bot.settle();
    expect(bot.wins()).toHaveLength(1);
    expect(bot.logs.filter((logged) => logged.includes('"level":"error"'))).toEqual([]);

    const timeout = async (db) => (await sql`show statement_timeout`.execute(db)).rows[0];
    expect(await bot.sql.transaction().execute(timeout)).toEqual({ statement_timeout: "10s" });
    expect(await timeout(bot.sql)).toEqual({ statement_timeout: "0" });
  });

  test("a restore is refused while the bot runs, but not for the connections that it left in the pool", async () => {
    const bot = await startTestBot({ databaseUrl: await startPgBouncer() });
    const file = join(scratchFolder(), "backup.db");
    await run(["copy-db", bot.environment.DATABASE_URL, `sqlite:${file}`], bot.environment);
    const restore = () => run(["restore", file], bot.environment);
    expect((await restore()).stderr).toContain("is in use");
    await bot.restart(async () => expect(await restore()).toMatchObject({ status: 0, stderr: "" }));
  });

  test("doctor passes it, and blames the password only when that is wrong", async () => {
    const url = await startPgBouncer();
    const { password } = new URL(url);
    for (const [DATABASE_URL, line] of [
      [`${url}?sslmode=no-verify`, /ok +The PostgreSQL database will be set up/],
      [`${url}?sslmode=verify-full`, /FIX +DATABASE_URL .*not trusted.*sslrootcert/],
      [`${url}?options=-c%20work_mem%3D1MB`, /FIX +DATABASE_URL .*the pooler refuses/],
      [url.replace(password, "wrong"), /FIX +DATABASE_URL .*the password/],
      [url.replace(/\d+\/bingo/, await freePort()), /FIX +DATABASE_URL .*the port/],
    ]) {
      const { stdout } = await run(["doctor"], { DATABASE_URL });
      expect(stdout).toMatch(line);
      expect(stdout).not.toContain(password);
    }
  });
});
