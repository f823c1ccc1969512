import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language";
import { Button } from "./Button";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** Buttons that stay in view under the content. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. Closing it puts the focus back where it was. */
export function Dialog({ title, onClose, wide, footer, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <div class="dialog-head row ends">
        <h2 id={id} class="grow">
          {title}
        </h2>
        <Button kind="quiet" icon="close" label={t("Close", "Cerrar")} onClick={onClose} />
      </div>
      <div class="dialog-body">
        <div class="stack">{children}</div>
      </div>
      {footer && <div class="dialog-foot row">{footer}</div>}
    </dialog>
  );
}
