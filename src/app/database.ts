import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Connection, connect, type DatabaseAddress } from "../db/connection.ts";
import { checkVersion } from "../db/migrations/migrate.ts";
import { SettingError } from "./config.ts";
import { databaseError } from "./startup-errors.ts";

/**
 * Opens a database as it is, for one piece of work. `variable` is whatever named it. A failure that
 * does not name its own fix is blamed on the database.
 */
export async function withDatabase<T>(
  address: DatabaseAddress,
  use: (connection: Connection, version: number) => Promise<T>,
  { variable = "DATABASE_URL", mayCreate = false } = {},
): Promise<T> {
  if (address.engine === "sqlite" && !mayCreate && !existsSync(address.path))
    throw new SettingError(variable, `names no file: ${resolve(address.path)}`);
  let connection: Connection | undefined;
  try {
    connection = await connect(address, { keepsMode: !mayCreate });
    return await use(connection, await checkVersion(connection));
  } catch (error) {
    throw error instanceof Error && "exitCode" in error ? error : databaseError(error, variable);
  } finally {
    await connection?.kysely.destroy();
  }
}
