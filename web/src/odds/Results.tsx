// Runs a scenario, and shows its odds, their charts and any one of its fights.

import "./odds.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { useRun, type Draft } from "../api";
import { odds } from "../api/fights";
import type { OddsQuestion, Report } from "../api/types/report";
import { format, language, t } from "../language";
import { currentRevision } from "../scenario";
import { Bar, Button, Card, FileButton, Note, NumberField, ProblemNote, unlessRefused } from "../ui";
import { Shares, Tallies, Uptimes } from "./Breakdown";
import { Caveats } from "./Caveats";
import { Faults, Headline } from "./Headline";
import { Decline, Lengths } from "./OverTime";
import { Watch, type Watched } from "./Watch";
import { Waves } from "./Waves";

export function Results({ scenario }: { scenario: Draft }) {
  const [fights, setFights] = useState(10_000);
  const [seed, setSeed] = useState(1);
  /** What the odds on the page are of. */
  const [asked, setAsked] = useState<OddsQuestion>();
  const [watched, setWatched] = useState<Watched>();
  const run = useRun<Report>();
  const top = useRef<HTMLDivElement>(null);
  const start = (question: OddsQuestion) => {
    setAsked(question);
    run.start((following) => odds(question, following));
  };
  const report = run.result ?? run.progress?.partial ?? undefined;
  // A report's names are in one language, and the same fights give the same figures.
  useEffect(
    () => (asked && report ? start({ ...asked, fights: run.running ? asked.fights : report.fights }) : undefined),
    [language.value],
  );
  // What is on show is played again under rules that have just been saved.
  useEffect(() => {
    if (asked) start({ ...asked, scenario });
    if (watched && !(watched instanceof File)) setWatched({ ...watched, scenario });
  }, [currentRevision.value]);
  const onWatch = (fight: number) => asked && setWatched({ scenario: asked.scenario, seed: asked.seed, fight });
  const isStale = report && JSON.stringify([scenario, seed]) !== JSON.stringify([asked?.scenario, asked?.seed]);
  const isCounted = report && report.fights > report.faults;
  const rewatch = (next: Watched | undefined) => {
    setWatched(next);
    if (!next) top.current?.querySelector("button")?.focus();
  };
  return (
    <div class="results stack" ref={top}>
      <Card>
        <h2 class="unseen">{t("Odds", "Probabilidades")}</h2>
        <div class="runner">
          <Button
            kind={run.running ? undefined : "primary"}
            size="large"
            onPointerDown={hold}
            icon={run.running ? "stop" : "swords"}
            onClick={run.running ? run.cancel : unlessRefused(() => start({ scenario, fights, seed }))}
          >
            {run.running ? t("Cancel", "Cancelar") : t("Simulate", "Simular")}
          </Button>
          <NumberField label={t("Fights", "Combates")} value={fights} onChange={setFights} min={1} max={MOST} whole />
          <NumberField label={t("Seed", "Semilla")} value={seed} onChange={setSeed} min={0} max={MOST} whole />
          <div class="row">
            <Button
              icon="eye"
              onPointerDown={hold}
              onClick={unlessRefused(() => setWatched({ scenario, seed, fight: 0 }))}
            >
              {t("Watch a fight", "Ver un combate")}
            </Button>
            <FileButton kind="quiet" icon="upload" accept=".json,application/json" onFile={setWatched}>
              {t("Open replay", "Abrir repetición")}
            </FileButton>
          </div>
        </div>
        {run.running && (
          <Bar
            label={t("Fights played", "Combates jugados")}
            value={run.progress?.done ?? 0}
            max={asked?.fights}
            thickness={4}
          />
        )}
        <p class="unseen" role="status">
          {report &&
            !run.running &&
            t(`Fights played: ${format.number(report.fights)}`, `Combates jugados: ${format.number(report.fights)}`)}
        </p>
        <ProblemNote problem={run.problem} />
        {isStale && (
          <Note tone="warn">
            {t(
              "These odds are from before your last change. Simulate again.",
              "Estas probabilidades son de antes de tu último cambio. Vuelve a simular.",
            )}
          </Note>
        )}
        {report && !run.running && report.stopped === "interrupted" && (
          <Note>
            {t("Cancelled: these are the odds so far.", "Cancelado: estas son las probabilidades hasta ahora.")}
          </Note>
        )}
        {report && <Faults report={report} onWatch={onWatch} />}
        {isCounted && <Headline report={report} onWatch={onWatch} />}
      </Card>
      {watched && <Watch watched={watched} onChange={rewatch} />}
      {isCounted && asked && (
        <div class="panels">
          {report.runs.map((it) => (
            <Waves key={it.side} report={report} run={it} />
          ))}
          <Shares report={report} />
          <Lengths report={report} onWatch={onWatch} />
          <Decline report={report} question={asked} />
          <Tallies report={report} />
          <Uptimes report={report} />
        </div>
      )}
      {report && <Caveats {...report} />}
    </div>
  );
}

/** Leaving a field may add a line under it, which moves the button from under a press that has begun. */
const hold = (event: PointerEvent) => (event.currentTarget as Element).setPointerCapture(event.pointerId);

/** The largest whole number that JSON carries exactly. The lab states its own limit on fights. */
const MOST = Number.MAX_SAFE_INTEGER;
