import { vi } from "vitest";

/** Does something as a person, and returns the request that Slack would send, without sending it. */
export async function captureRequest({ slack }, act) {
  const send = vi.spyOn(slack.transport, "send").mockResolvedValue({ acked: true });
  try {
    await act();
    const [kind, payload] = send.mock.lastCall;
    return { kind, payload };
  } finally {
    send.mockRestore();
  }
}
