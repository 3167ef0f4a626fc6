import { createContext, useContext, useEffect, useState } from "react";
import type { Action, Snapshot } from "../protocol.ts";
import { useKeptText } from "./kept.ts";

const NOT_RUNNING = "The playground is not running. Start it again in the terminal.";
const RECONNECT_MS = 1000;

interface Session extends Snapshot {
  readonly notice: string;
  notify(notice: string): void;
  switchTo(user: string): void;
  /** Resolves to false if it was refused. The notice then says why. */
  act(action: Action): Promise<boolean>;
  /** Resolves to the file's id, or to nothing if the upload failed. The notice then says why. */
  store(file: File): Promise<string | undefined>;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it.");
  return session;
}

/** Follows what the chosen user sees. Undefined until the first snapshot has come. */
export function useConnection(): Session | undefined {
  const [user = "", switchTo] = useKeptText("user");
  const [notice, notify] = useState("");
  const snapshot = useSnapshot(user, notify);

  /** Resolves to the answer, or to nothing if it failed. The notice then says why, after `lead`. */
  async function post(path: string, body: string | File, lead = ""): Promise<string | undefined> {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const name = body instanceof File ? body.name : "";
    const query = new URLSearchParams({ user, zone, name });
    const response = await fetch(`${path}?${query}`, { method: "POST", body }).catch(() => {});
    const answer = (await response?.text()) ?? NOT_RUNNING;
    return response?.ok ? answer : void notify(lead + answer);
  }

  async function act(action: Action): Promise<boolean> {
    // A message may have waited for an upload, whose failure must stay on show.
    if (action.type !== "send") notify("");
    return (await post("/act", JSON.stringify(action))) !== undefined;
  }

  const store: Session["store"] = (file) =>
    post("/upload", file, `${file.name} was not uploaded. `);
  return snapshot && { ...snapshot, notice, notify, switchTo, act, store };
}

function useSnapshot(user: string, notify: (notice: string) => void): Snapshot | undefined {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  useEffect(() => {
    let socket: WebSocket;
    let retry: number | undefined;
    const connect = (): void => {
      const origin = location.origin.replace("http", "ws");
      socket = new WebSocket(`${origin}/updates?${new URLSearchParams({ user })}`);
      socket.onopen = () => notify("");
      socket.onmessage = ({ data }) => setSnapshot(JSON.parse(data));
      socket.onclose = () => {
        notify(NOT_RUNNING);
        retry = setTimeout(connect, RECONNECT_MS);
      };
    };
    connect();
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    };
  }, [user, notify]);
  return snapshot;
}

export function nameOf({ users, bot }: Snapshot, id: string | undefined): string {
  return [...users, bot].find((user) => user.id === id)?.name ?? "somebody";
}
