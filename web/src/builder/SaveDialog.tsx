import { useState } from "preact/hooks";
import { t } from "../language";
import { unitName } from "../scenario";
import { Button, Dialog, TextField, toast } from "../ui";
import type { Seat } from "./edits";
import { isTaken, save } from "./sheets";

export function SaveDialog({ seat, onClose }: { seat: Seat; onClose: () => void }) {
  const [typed, setTyped] = useState(unitName(seat.unit, seat.catalog));
  const [error, setError] = useState<string>();
  const name = typed.trim();
  const submit = (event: Event) => {
    event.preventDefault();
    if (!save(seat, name)) {
      return setError(
        t(
          "This browser would not keep it. Download the scenario instead.",
          "Este navegador no pudo guardarla. Descarga el escenario.",
        ),
      );
    }
    toast(t("Sheet saved", "Hoja guardada"));
    onClose();
  };
  return (
    <Dialog title={t("Save this sheet", "Guardar esta hoja")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <TextField
          autofocus
          label={t("Name", "Nombre")}
          hint={t(
            "It is kept in this browser, and listed with the presets.",
            "Se guarda en este navegador y aparece con las plantillas.",
          )}
          {...{ error, value: typed, maxLength: 60, onChange: setTyped }}
        />
        <Button type="submit" kind="primary" disabled={!name}>
          {isTaken(seat.scenario.rules, name)
            ? t("Replace the saved sheet", "Sustituir la hoja guardada")
            : t("Save", "Guardar")}
        </Button>
      </form>
    </Dialog>
  );
}
