import { useState } from "preact/hooks";
import * as api from "../api/domsters";
import { format, say, t } from "../language";
import { Button, Card, Dialog, download, FileButton, Icon, Note, ProblemNote, Select } from "../ui";
import { colours, Experience, Heading, role, Stats, Tile } from "./Creature";
import { opened } from "./Details";
import { pace } from "./fight/start";
import { link, player, useFresh, useTask } from "./game";
import { MissionList } from "./Missions";
import { Picture } from "./Picture";
import { Trinket } from "./trinkets";

export function Home() {
  const { team, bag, creatures } = player();
  const [lead, ally] = team as [api.CreatureCard, api.CreatureCard?];
  const missions = useFresh((calling) => api.missions(undefined, calling)).answer ?? [];
  const open = missions.filter((it) => !it.is_claimed && !it.is_locked);
  return (
    <>
      <section class="hero" {...colours(lead)} aria-label={t("Your team", "Tu equipo")}>
        <button type="button" class="star" aria-label={lead.name} onClick={() => (opened.value = lead)}>
          <Picture of={lead} />
        </button>
        <div class="stack tight">
          <h2 class="eyebrow">{t("Your lead", "Tu líder")}</h2>
          <Heading card={lead} />
          <Experience card={lead} />
          <Stats card={lead} />
        </div>
        <div class="stack call">
          <p>
            {t("Every web page holds a creature.", "Cada página web esconde una criatura.")}
            <small>
              {t(
                "Fight it, capture it, and fuse two into a stronger one.",
                "Combate con ella, captúrala y fusiona dos en una más fuerte.",
              )}
            </small>
          </p>
          <a class="button primary large" href={link("explore")}>
            <Icon name="swords" />
            {t("Find a fight", "Buscar combate")}
          </a>
        </div>
      </section>
      <div class="halves">
        <Card title={t("Next missions", "Próximas misiones")}>
          <MissionList missions={open.toSorted((a, b) => +b.is_claimable - +a.is_claimable).slice(0, 4)} />
        </Card>
        <Card title={t("Ally and bag", "Aliado y mochila")}>
          <div class="kit">
            {ally ? (
              <Tile card={ally} tag={role(1)} onPick={() => (opened.value = ally)} />
            ) : (
              <a class="vacancy" href={link(creatures > 1 ? "collection" : "explore")}>
                <Icon name="plus" size={28} />
                {creatures > 1
                  ? t("Choose an ally for 2v2", "Elige un aliado para 2v2")
                  : t("Capture an ally for 2v2", "Captura un aliado para 2v2")}
              </a>
            )}
            <ul class="bag plain">
              {bag.map((ware) => (
                <li key={ware.id} data-rarity={ware.rarity}>
                  <Trinket ware={ware} size={30} />
                  <span class="grow">{say(ware.name)}</span>
                  <b>×{format.number(ware.owned)}</b>
                </li>
              ))}
              {!bag.length && <li class="muted">{t("Your bag is empty.", "Tu mochila está vacía.")}</li>}
            </ul>
          </div>
        </Card>
        <Card title={t("Fights", "Combates")}>
          <Select
            label={t("Pace", "Ritmo")}
            value={pace.value}
            onChange={(it) => pace.keep(it)}
            hint={t("Bars stop while you choose.", "Las barras se detienen mientras eliges.")}
            options={[
              { id: "brisk", name: t("Time bars, with short waits", "Barras de tiempo, con esperas cortas") },
              { id: "real", name: t("Time bars, in real time", "Barras de tiempo, en tiempo real") },
              { id: "classic", name: t("Classic turns", "Turnos clásicos") },
            ]}
          />
        </Card>
        <Transfer />
      </div>
    </>
  );
}

function Transfer() {
  const [saving, loading] = [useTask(), useTask()];
  const [file, setFile] = useState<File>();
  const [imported, setImported] = useState<api.CollectionImported>();
  const save = async () => download("domsters.json", JSON.stringify(await api.exportAll()), "application/json");
  const load = (file: File) => {
    setFile(undefined);
    setImported(undefined);
    loading.change(async () => setImported(await api.importAll(file, { file: file.name, replace: true })));
  };
  const count = format.number(player().creatures);
  return (
    <Card title={t("Your saved game", "Tu partida")}>
      <p class="muted">
        {t("It is saved after every action, and shared with", "Se guarda tras cada acción, y es la misma de")}{" "}
        <code>liza domsters</code>.
      </p>
      <div class="row">
        <Button icon="download" onClick={() => saving.ask(save)}>
          {t("Export", "Exportar")}
        </Button>
        <FileButton icon="upload" accept=".json" onFile={setFile}>
          {t("Import", "Importar")}
        </FileButton>
      </div>
      <ProblemNote problem={saving.problem} />
      <ProblemNote problem={loading.problem} />
      {imported && (
        <Note tone="good">
          <p role="status">
            {t("Creatures imported", "Criaturas importadas")}: {format.number(imported.creatures)}.{" "}
            {imported.backup &&
              t(`The earlier game is in ${imported.backup}.`, `La partida anterior está en ${imported.backup}.`)}
          </p>
        </Note>
      )}
      {file && (
        <Dialog
          title={t("Replace your game?", "¿Reemplazar tu partida?")}
          onClose={() => setFile(undefined)}
          footer={
            <Button kind="primary" onClick={() => load(file)}>
              {t("Replace it", "Reemplazarla")}
            </Button>
          }
        >
          <p>
            {t(
              `${file.name} takes the place of your coins, items and creatures (${count}). If you have played, a copy is kept beside the collection.`,
              `${file.name} sustituye a tus monedas, objetos y criaturas (${count}). Si ya has jugado, se guarda una copia junto a la colección.`,
            )}
          </p>
        </Dialog>
      )}
    </Card>
  );
}
