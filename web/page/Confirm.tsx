import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Request {
  question: string;
  details?: string;
  /** The label of the button that goes ahead. */
  answer: string;
  action: () => void;
}

/** Cancel has the focus, so a repeated Enter is as harmless as a repeated click. */
function Confirm({ request, onClose }: { request: Request; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The dialog's own close event comes late, when another question may have been asked.
  function close() {
    dialog.current?.close(); // This gives the focus back.
    onClose();
  }
  return (
    <dialog ref={dialog} class="card" aria-label={request.question} onCancel={close}>
      <b>{request.question}</b>
      {request.details && <p>{request.details}</p>}
      <div class="buttons">
        <button autofocus onClick={close}>
          Cancel
        </button>
        <button
          class="danger"
          onClick={() => {
            close();
            request.action();
          }}
        >
          {request.answer}
        </button>
      </div>
    </dialog>
  );
}

/** A dialog to render, and a function that asks with it. */
export function useConfirm() {
  const [request, setRequest] = useState<Request>();
  const dialog = request && <Confirm request={request} onClose={() => setRequest(undefined)} />;
  return [dialog, (next: Request) => setRequest(next)] as const;
}
