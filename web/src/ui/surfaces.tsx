import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { IconName } from "../art/icons";
import { t } from "../language";
import { Icon } from "./art";

export type Tone = "good" | "bad" | "warn" | "accent";

interface Parent {
  children?: ComponentChildren;
}

export function Card(props: Parent & { title?: string; actions?: ComponentChildren; class?: string }) {
  return (
    <section class={`card ${props.class ?? ""}`}>
      {(props.title ?? props.actions) && (
        <div class="row ends">
          {props.title && <h2>{props.title}</h2>}
          <div class="row">{props.actions}</div>
        </div>
      )}
      {props.children}
    </section>
  );
}

export function Badge({ tone, children }: Parent & { tone?: Tone }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Note({ tone, children }: Parent & { tone?: Tone }) {
  return (
    <div class="note" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon name={tone === "bad" || tone === "warn" ? "warning" : tone === "good" ? "check" : "info"} />
      <div class="grow">{children}</div>
    </div>
  );
}

/** `value` of `max`, which is 1 unless given. */
export function Bar(props: { label: string; value: number; max?: number; color?: string; thickness?: number }) {
  const { label, value, max = 1, color, thickness = 8 } = props;
  const share = max > 0 ? Math.min(Math.max(value / max, 0), 1) : 0;
  return (
    <div
      class="bar"
      role="progressbar"
      aria-label={label}
      aria-valuenow={Math.round(share * 100)}
      style={{ "--fill": color, "--thickness": `${thickness}px` }}
    >
      <div style={{ width: `${share * 100}%` }} />
    </div>
  );
}

/** Takes `thead` and `tbody`, and scrolls sideways on a narrow screen. Cells of numbers have the class `figure`. */
export function Table({ label, children }: Parent & { label: string }) {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      <table class="table" aria-label={label}>
        {children}
      </table>
    </div>
  );
}

export function Empty({ icon, children }: Parent & { icon: IconName }) {
  return (
    <div class="empty">
      <Icon name={icon} size={32} />
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div class="empty" role="status" aria-label={t("Loading", "Cargando")}>
      <div class="spinner" />
    </div>
  );
}

const toasted = signal<string>();
let fading: number | undefined;

/** Confirms, for a moment, that something was done. */
export function toast(message: string) {
  toasted.value = message;
  clearTimeout(fading);
  fading = window.setTimeout(() => (toasted.value = undefined), 3000);
}

export function Toasts() {
  return (
    <div class="toast" role="status">
      {toasted.value && <p>{toasted.value}</p>}
    </div>
  );
}
