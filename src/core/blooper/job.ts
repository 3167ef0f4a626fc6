/** A request to analyse shared files. It names them; their content is never stored. */
export interface BlooperJob {
  readonly channel: string;
  readonly user: string;
}
