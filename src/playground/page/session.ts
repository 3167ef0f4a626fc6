import { createContext, useCallback, useContext, useEffect, useState } from "react";
import type { Action, Snapshot } from "../protocol.ts";

const OFFLINE = "The playground is not running. Start it again in the terminal.";

interface Session extends Snapshot {
  readonly notice: string;
  notify(notice: string): void;
  switchTo(user: string): void;
  /** False if it was refused; the notice then says why. */
  act(action: Action): Promise<boolean>;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it.");
  return session;
}

/** Follows what the chosen user sees. Undefined until the first snapshot has come. */
export function useConnection(): Session | undefined {
  const [chosen, switchTo] = useState("");
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [notice, notify] = useState("");

  useEffect(() => {
    const updates = new EventSource(`/updates?user=${chosen}`);
    updates.onopen = () => notify("");
    updates.onerror = () => notify(OFFLINE);
    updates.onmessage = ({ data }) => setSnapshot(JSON.parse(data));
    return () => updates.close();
  }, [chosen]);

  const act = useCallback(
    async (action: Action): Promise<boolean> => {
      notify("");
      const request = { method: "POST", body: JSON.stringify(action) };
      const response = await fetch(`/act?user=${chosen}`, request).catch(() => undefined);
      if (!response?.ok) notify((await response?.text()) ?? OFFLINE);
      return response?.ok ?? false;
    },
    [chosen],
  );

  return snapshot && { ...snapshot, notice, notify, switchTo, act };
}

export function nameOf({ users, bot }: Snapshot, id: string | undefined): string {
  return [...users, bot].find((user) => user.id === id)?.name ?? "somebody";
}
