// Where wild creatures come from: pages nearby, or one of the player's own.

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import * as api from "../api/domsters";
import { t } from "../language";
import { Button, Card, Field, FileButton, Loading, Note, ProblemNote, Prose } from "../ui";
import { Heading, Profile, Stats, Window } from "./Creature";
import { begin } from "./fight/start";
import { useFresh, useTask } from "./game";

export function Explore() {
  const { answer: finds, problem } = useFresh((calling) => api.explore({ further: false }, calling));
  const task = useTask();
  return (
    <>
      <div class="row ends">
        <h2>{t("Wild creatures nearby", "Criaturas salvajes cercanas")}</h2>
        <Button icon="refresh" onClick={() => task.change(() => api.explore({ further: true }))}>
          {t("Look further", "Buscar más lejos")}
        </Button>
      </div>
      <ProblemNote problem={problem ?? task.problem} />
      {!finds && !problem && <Loading />}
      <div class="finds">
        {finds?.map((find) => (
          <Find key={find.card.looks} {...find} among={finds.map((it) => it.card)} />
        ))}
      </div>
      <Scanner />
    </>
  );
}

function FightButton({ card, start }: { card: api.CreatureCard; start: Parameters<typeof begin>[0] }) {
  const task = useTask();
  const label = t(`Fight ${card.name}`, `Combatir con ${card.name}`);
  return (
    <>
      <Button kind="primary" icon="swords" label={label} onClick={() => task.ask(() => begin(start))}>
        {t("Fight", "Combatir")}
      </Button>
      <ProblemNote problem={task.problem} />
    </>
  );
}

function Find({ number, card, among }: api.ExploreFind & { among: api.CreatureCard[] }) {
  return (
    <article class="card find">
      <Window card={card} />
      <Heading card={card} />
      <Stats card={card} among={among} />
      <FightButton card={card} start={(mode) => api.challenge({ foe: { found: number }, team: [], mode })} />
    </article>
  );
}

/** Pasted text is sent as UTF-8, whatever encoding its markup declares. */
const UTF_8_MARK = "\ufeff";

/** Both outlast a fight, for another try. */
const pasted = signal("");
const scanned = signal<api.Scanned & { page: Blob }>();

function Scanner() {
  const task = useTask();
  const result = useRef<HTMLDivElement>(null);
  const scan = (source: Blob) =>
    task.ask(async () => {
      scanned.value = undefined;
      // A copy, since a file may change or go before the fight.
      const page = new Blob([await source.arrayBuffer()]);
      scanned.value = { ...(await api.scan(page)), page };
    });
  const found = scanned.value;
  const earlier = useRef(found);
  useEffect(() => (found === earlier.current ? undefined : result.current?.focus()), [found]);
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    scan(file);
  };
  return (
    <Card title={t("Scan a page of your own", "Escanea una página tuya")}>
      <Field
        label={t("The page's HTML", "El HTML de la página")}
        hint={t(
          "On any page, Ctrl+U shows its source and Ctrl+S saves it. Liza visits no address and runs no script.",
          "En cualquier página, Ctrl+U muestra su código y Ctrl+S la guarda. Liza no visita direcciones ni ejecuta scripts.",
        )}
      >
        {(control) => (
          <textarea
            {...control}
            rows={4}
            spellcheck={false}
            placeholder="<!doctype html>…"
            value={pasted.value}
            onInput={(event) => (pasted.value = event.currentTarget.value)}
            onDrop={drop}
          />
        )}
      </Field>
      <div class="row">
        <Button icon="search" onClick={() => scan(new Blob([UTF_8_MARK, pasted.value]))}>
          {t("Scan", "Escanear")}
        </Button>
        <FileButton icon="upload" accept=".html,.htm,.xhtml,text/html" onFile={scan}>
          {t("Upload a page", "Subir una página")}
        </FileButton>
      </div>
      <ProblemNote problem={task.problem} />
      {task.busy && <Loading />}
      {found && (
        <div ref={result} class="scanned" role="region" aria-label={t("Its creature", "Su criatura")} tabIndex={-1}>
          <Profile card={found.card}>
            <FightButton card={found.card} start={(mode) => api.fightPage(found.page, { mode })} />
          </Profile>
          <div class="stack tight">
            <h3>{t("Why this creature", "Por qué esta criatura")}</h3>
            <ul class="reasons plain">
              {found.reasons.map(({ text }) => (
                <li key={text.en}>
                  <Prose words={text} />
                </li>
              ))}
            </ul>
            {found.warning && (
              <Note tone="warn">
                <Prose words={found.warning} />
              </Note>
            )}
          </div>
        </div>
      )}
    </Card>
  );
}
