import type { ReactNode } from "react";
import type { View } from "../../fake-slack/model.ts";
import { Blocks } from "./blocks/blocks.tsx";
import { Dialog } from "./dialog.tsx";
import { useSession } from "./session.ts";

export function Modal({ view }: { view: View }): ReactNode {
  const { act } = useSession();
  return (
    <Dialog
      title={view.title?.text ?? ""}
      close={view.close?.text ?? "Close"}
      submit={view.submit?.text}
      onClose={() => act({ type: "close-modal" })}
      onSubmit={(form) => {
        const values = Object.fromEntries([...form].map(([name, value]) => [name, String(value)]));
        void act({ type: "submit", values });
      }}
    >
      <Blocks blocks={view.blocks} surface="modal" errors={view.errors} />
    </Dialog>
  );
}
