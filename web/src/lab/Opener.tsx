import type { ComponentChildren } from "preact";
import { Field } from "../ui";

interface Props {
  label: string;
  /** What is chosen. */
  value: string;
  art?: ComponentChildren;
  onOpen: () => void;
}

/** A field whose choices are too many for a menu, and open in a dialog. */
export function Opener({ label, value, art, onOpen }: Props) {
  return (
    <Field label={label}>
      {({ id }) => (
        <button
          id={id}
          type="button"
          class="input lab-opener"
          aria-haspopup="dialog"
          aria-describedby={`${id}-is`}
          onClick={onOpen}
        >
          {art}
          <span id={`${id}-is`}>{value}</span>
        </button>
      )}
    </Field>
  );
}
