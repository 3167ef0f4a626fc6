/** A subcommand's module. It is loaded only when asked for, which keeps the quick ones quick. */
export interface CliCommand {
  /** Shown by `buzzbingo <command> --help`. */
  readonly usage: string;
  /** Resolves to the exit status. */
  run(args: string[]): Promise<number> | number;
}

/** A failure that the user can fix: one line on standard error, never a stack trace. */
export class CliError extends Error {
  readonly exitCode: number = 1;
}

/** The command line itself is wrong. */
export class UsageError extends CliError {
  override readonly exitCode: number = 2;
}
