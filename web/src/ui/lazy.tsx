import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { t } from "../language";
import { Button } from "./Button";
import { Loading, Note } from "./surfaces";

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import("./Lab")).Lab)`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const state = signal<{ Loaded: ComponentType<Props> } | "failed">();
  let loading: Promise<unknown> | undefined;
  return (props: Props) => {
    loading ??= load().then(
      (Loaded) => (state.value = { Loaded }),
      () => (state.value = "failed"),
    );
    if (state.value === "failed") return <Broken />;
    return state.value ? <state.value.Loaded {...props} /> : <Loading />;
  };
}

export function Broken() {
  return (
    <Note tone="bad">
      <div class="row ends">
        {t("This part of the page could not be shown.", "No se pudo mostrar esta parte de la página.")}
        <Button size="small" icon="refresh" onClick={() => location.reload()}>
          {t("Reload", "Recargar")}
        </Button>
      </div>
    </Note>
  );
}
