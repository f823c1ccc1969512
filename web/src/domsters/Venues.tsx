// Arenas, bosses, events, and a friend's challenge.

import { useState } from "preact/hooks";
import * as api from "../api/domsters";
import { say, t } from "../language";
import { Badge, Button, Card, Empty, FileButton, Icon, Loading, ProblemNote, sentence, Tabs, Toggle } from "../ui";
import { Shelves } from "./Collection";
import { Badges, colours, Kind } from "./Creature";
import { begin } from "./fight/start";
import { kinds, player, useFresh, useTask } from "./game";
import { Picture } from "./Picture";
import { TeamPicker } from "./TeamPicker";
import { Coins } from "./trinkets";

export function Venues() {
  const [kind, setKind] = useState<api.VenueKind>("arena");
  return (
    <>
      <Tabs label={t("Challenges", "Desafíos")} tabs={kinds()} value={kind} onChange={setKind}>
        <Bill key={kind} kind={kind} />
      </Tabs>
      <Friend />
    </>
  );
}

function Bill({ kind }: { kind: api.VenueKind }) {
  const { answer: bill, problem } = useFresh((calling) => api.venues({ kind }, calling));
  if (!bill) return problem ? <ProblemNote problem={problem} /> : <Loading />;
  if (!bill.length) return <Empty icon="shield">{t("There are none yet.", "Todavía no hay nada aquí.")}</Empty>;
  return (
    <div class="finds">
      {bill.map((billing) => (
        <Poster key={billing.venue.id} {...billing} />
      ))}
    </div>
  );
}

function Poster({ kind, venue, combat_mode: size, foes, obstacle, is_prize_taken }: api.VenueBilling) {
  const [isPicking, setPicking] = useState(false);
  const task = useTask();
  const name = say(venue.name);
  const start = (team: number[]) =>
    task.ask(() => begin((mode) => api.challenge({ foe: { venue: [kind, venue.id] }, team, mode })));
  const lacksAlly =
    size === "2v2" && player().creatures < 2 && t("It takes two creatures", "Hacen falta dos criaturas");
  const lock = obstacle ? sentence(obstacle) : lacksAlly;
  return (
    <article class="card poster">
      <div class="rivals">
        {foes.map((foe) => (
          <div class="den" {...colours(foe)}>
            <Picture of={foe} />
            <b>{foe.name}</b>
            <Kind card={foe} />
            <Badges card={foe} />
          </div>
        ))}
      </div>
      <div class="row ends">
        <h2>{name}</h2>
        <Badge tone="accent">{size}</Badge>
      </div>
      <p class="muted grow">{venue.description && say(venue.description)}</p>
      <p class="row ends small">
        {is_prize_taken ? t("Today's prize is won", "Premio de hoy conseguido") : t("Today's prize", "Premio de hoy")}
        {is_prize_taken ? <Icon name="check" /> : <Coins count={venue.coins} />}
      </p>
      {lock ? (
        <p class="locked">
          <Icon name="lock" size={16} />
          {lock}
        </p>
      ) : (
        <Button
          kind="primary"
          icon="swords"
          label={`${t("Challenge", "Desafiar")}: ${name}`}
          onClick={() => (size === "2v2" ? setPicking(true) : start([]))}
        >
          {t("Challenge", "Desafiar")}
        </Button>
      )}
      {isPicking ? (
        <TeamPicker
          size={2}
          first={player().team}
          onClose={() => setPicking(false)}
          onPick={start}
          problem={task.problem}
        >
          {(chosen, toggle) => <Shelves chosen={chosen} onPick={toggle} />}
        </TeamPicker>
      ) : (
        <ProblemNote problem={task.problem} />
      )}
    </article>
  );
}

function Friend() {
  const task = useTask();
  const start = (file: File) => task.ask(() => begin((mode) => api.fightFriend(file, { file: file.name, mode })));
  return (
    <Card title={t("Challenge a friend", "Desafía a un amigo")}>
      <p class="muted">
        {t(
          "Fight the team in a friend's exported game. Nothing is won or used up.",
          "Combate con el equipo de la partida exportada de un amigo. No se gana ni se gasta nada.",
        )}
      </p>
      <div class="row ends">
        <Toggle
          label={t("2v2, if we both want it", "2v2, si los dos queremos")}
          value={player().pairs}
          onChange={(pairs) => task.change(() => api.setPairs({ pairs }))}
        />
        <FileButton icon="upload" accept=".json" onFile={start}>
          {t("Open their export", "Abrir su partida")}
        </FileButton>
      </div>
      <ProblemNote problem={task.problem} />
    </Card>
  );
}
