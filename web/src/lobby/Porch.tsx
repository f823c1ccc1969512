import type { ComponentChildren } from "preact";
import { t } from "../language";
import { Campfire, Night } from "./art";

/** A form's `onSubmit`, which keeps the page where it is. */
export const submitted = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};

/** What is seen from outside a lobby: one form, by the fire. */
export function Porch(props: { title: string; onSubmit: () => void; children: ComponentChildren }) {
  return (
    <div class="porch outdoors">
      <Night />
      <div class="welcome">
        <h1>{props.title}</h1>
        <p>
          {t(
            "Gather a party, take on ATLYSS dungeons together, or challenge a friend's DOMsters.",
            "Reúne un grupo, supera con él las mazmorras de ATLYSS o desafía a los DOMsters de un amigo.",
          )}
        </p>
        <Campfire />
      </div>
      <form class="card" onSubmit={submitted(props.onSubmit)}>
        {props.children}
      </form>
    </div>
  );
}
