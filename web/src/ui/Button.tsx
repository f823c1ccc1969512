import type { ComponentChildren, ComponentProps } from "preact";
import { useRef } from "preact/hooks";
import type { IconName } from "../art/icons";
import { Icon } from "./art";

interface Props extends Pick<
  ComponentProps<"button">,
  | "onClick"
  | "onPointerDown"
  | "disabled"
  | "title"
  | "aria-pressed"
  | "aria-disabled"
  | "aria-expanded"
  | "aria-keyshortcuts"
  | "autofocus"
> {
  kind?: "primary" | "quiet" | "danger";
  size?: "small" | "large";
  type?: "button" | "submit";
  icon?: IconName;
  /** The name of a button that shows only its icon, or whose words need their context. */
  label?: string;
  class?: string;
  children?: ComponentChildren;
}

export function Button({ kind, size, icon, label, children, class: extra, ...rest }: Props) {
  const classes = ["button", kind, size, children === undefined && "bare", extra].filter(Boolean).join(" ");
  return (
    <button type="button" class={classes} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} size={size === "small" ? 16 : 18} />}
      {children}
    </button>
  );
}

/** A button that asks for one file. */
export function FileButton({ accept, onFile, ...rest }: Props & { accept: string; onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    // Otherwise choosing the same file again, once mended, would do nothing.
    currentTarget.value = "";
  };
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input ref={input} type="file" accept={accept} hidden onChange={take} />
    </>
  );
}

export function download(name: string, content: string, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
