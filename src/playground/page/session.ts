import { createContext, useCallback, useContext, useEffect, useState } from "react";
import type { Action, Snapshot } from "../protocol.ts";
import { useKeptText } from "./kept.ts";

const NOT_RUNNING = "The playground is not running. Start it again in the terminal.";
const RECONNECT_MS = 1000;

interface Session extends Snapshot {
  readonly notice: string;
  /** The file that is being uploaded, and how much of it has gone, from 0 to 1. */
  readonly upload?: { name: string; done: number };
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
  const [upload, setUpload] = useState<Session["upload"]>();
  const snapshot = useSnapshot(user, notify);

  const act = useCallback(
    (action: Action): Promise<boolean> => {
      // A message may have waited for an upload, whose failure must stay on show.
      if (action.type !== "send") notify("");
      const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      return post("/act", { user, zone }, JSON.stringify(action)).then(
        () => true,
        ({ message }: Error) => {
          notify(message);
          return false;
        },
      );
    },
    [user],
  );

  async function store(file: File): Promise<string | undefined> {
    const { name } = file;
    try {
      // A reload would lose the file, so the browser asks first.
      window.onbeforeunload = (event) => event.preventDefault();
      setUpload({ name, done: 0 });
      return await post("/upload", { user, name }, file, (done) => setUpload({ name, done }));
    } catch (error) {
      notify(`${name} was not uploaded. ${(error as Error).message}`);
      return undefined;
    } finally {
      window.onbeforeunload = null;
      setUpload(undefined);
    }
  }

  return snapshot && { ...snapshot, notice, upload, notify, switchTo, act, store };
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

/** Uses XMLHttpRequest, because `fetch` does not report an upload's progress. */
function post(
  path: string,
  query: Record<string, string>,
  body: string | File,
  onProgress?: (done: number) => void,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / (total || 1));
    request.onloadend = () => {
      if (request.status === 200) resolve(request.responseText);
      else reject(new Error(request.responseText || NOT_RUNNING));
    };
    request.open("POST", `${path}?${new URLSearchParams(query)}`);
    request.send(body);
  });
}

export function nameOf({ users, bot }: Snapshot, id: string | undefined): string {
  return [...users, bot].find((user) => user.id === id)?.name ?? "somebody";
}
