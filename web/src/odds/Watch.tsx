// One fight on the page: a batch's, or a saved one.

import { useEffect, useRef } from "preact/hooks";
import { useAnswer, type Calling } from "../api";
import { openReplay, replay } from "../api/fights";
import type { Replay, ReplayQuestion } from "../api/types/replay";
import { format, say, t } from "../language";
import { Button, Card, download, lazy, Loading, ProblemNote } from "../ui";

const Scene = lazy(async () => (await import("../scene/Scene")).Scene);

export type Watched = Omit<ReplayQuestion, "explained"> | File;

interface Props {
  watched: Watched;
  onChange: (watched: Watched | undefined) => void;
}

/** By identity, since JSON tells no two files apart. A replay has both languages, so it is fetched only once. */
const known = new WeakMap<Watched, { serial: number; replay?: Replay }>();
let count = 0;

export function Watch({ watched, onChange }: Props) {
  const entry = known.get(watched) ?? { serial: count++ };
  known.set(watched, entry);
  const ask = (calling: Calling) =>
    watched instanceof File ? openReplay(watched, calling) : replay({ ...watched, explained: true }, calling);
  const { answer, problem, loading } = useAnswer(
    async (calling) => (entry.replay ??= await ask(calling)),
    [entry.serial],
  );
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "start" }), [watched]);
  const [fight, seed] = [format.number(answer?.fight ?? 0), answer?.seed];
  const title = answer ? t(`Fight ${fight}, seed ${seed}`, `Combate ${fight}, semilla ${seed}`) : t("Fight", "Combate");
  const save = () =>
    answer &&
    download(`${answer.rules.id}-${answer.seed}-${answer.fight}.json`, JSON.stringify(answer), "application/json");
  const actions = (
    <>
      {!(watched instanceof File) && (
        <Button size="small" icon="dice" onClick={() => onChange({ ...watched, fight: watched.fight + 1 })}>
          <span class="roomy">{t("Next fight", "Otro combate")}</span>
        </Button>
      )}
      <Button size="small" icon="download" disabled={!answer || loading} onClick={save}>
        <span class="roomy">{t("Save replay", "Guardar repetición")}</span>
      </Button>
      <Button
        size="small"
        kind="quiet"
        icon="close"
        label={t("Close the fight", "Cerrar el combate")}
        onClick={() => onChange(undefined)}
      />
    </>
  );
  return (
    <div ref={box} class="watch" aria-busy={loading}>
      <Card title={title} actions={actions}>
        {watched instanceof File && (
          <p class="small muted">
            {[watched.name, answer && say(answer.rules.name), answer && say(answer.scenario.name)]
              .filter(Boolean)
              .join(" · ")}
          </p>
        )}
        {answer ? <Scene replay={answer} /> : problem ? <ProblemNote problem={problem} /> : <Loading />}
      </Card>
    </div>
  );
}
