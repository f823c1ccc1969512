import { useState } from "preact/hooks";
import type { Progress as Told } from "../api";
import { format, t } from "../language";
import { Bar, Button } from "../ui";

/** Sooner than this, a guess at the time left would swing about. */
const SETTLED_MS = 3000;

export function Progress({ progress, onCancel }: { progress: Told<null> | undefined; onCancel: () => void }) {
  const [began] = useState(() => performance.now());
  const { done = 0, total = 0 } = progress ?? {};
  const elapsed = performance.now() - began;
  const seconds = Math.ceil((elapsed * (total - done)) / done / 1000);
  const time = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  const left =
    elapsed > SETTLED_MS && done > 0 && done < total ? t(` · about ${time} left`, ` · faltan unos ${time}`) : "";
  const [played, planned] = [format.number(done), format.number(total)];
  return (
    <div class="card lab-progress">
      <div class="row ends">
        <p class="grow">
          <b>{t("Fighting…", "Combatiendo…")}</b>{" "}
          {total > 0 && <span class="muted">{t(`${played} of ${planned}`, `${played} de ${planned}`) + left}</span>}
        </p>
        <Button size="small" icon="stop" onClick={onCancel}>
          {t("Cancel", "Cancelar")}
        </Button>
      </div>
      <Bar label={t("Fights played", "Combates jugados")} value={done} max={total} />
    </div>
  );
}
