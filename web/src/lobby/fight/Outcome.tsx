import { useEffect, useRef, useState } from "preact/hooks";
import { problemOf, type Problem } from "../../api";
import type { DungeonReward, Told } from "../../api/lobby";
import { format, t } from "../../language";
import { Badge, Button, download, Icon, ProblemNote, Prose } from "../../ui";
import { ask } from "../connection";
import { Experience, level, Weapon } from "../parts";
import { fight, show } from "../state";
import type { LiveFight } from "./live";

function verdict(isDungeon: boolean, { has_won: hasWon, winner, fault }: Told<"ended">) {
  if (fault) return t("The fight could not go on", "El combate no pudo seguir");
  if (hasWon) return isDungeon ? t("Dungeon cleared!", "¡Mazmorra superada!") : t("You win!", "¡Has ganado!");
  if (isDungeon) return winner ? t("Defeated", "Derrota") : t("Time ran out", "Se acabó el tiempo");
  return winner ? t("You lose", "Has perdido") : t("A draw", "Empate");
}

export function Outcome({ live, ended }: { live: LiveFight; ended: Told<"ended"> }) {
  const [problem, setProblem] = useState<Problem>();
  const heading = useRef<HTMLHeadingElement>(null);
  // Someone who is typing is left to it.
  useEffect(() => void (document.activeElement?.matches("input") || heading.current?.focus()), []);
  const save = () =>
    ask({ type: "save_replay" }, "replay").then(
      ({ name, json }) => download(name, json, "application/json"),
      (thrown) => setProblem(problemOf(thrown)),
    );
  return (
    <section class={ended.has_won ? "card outcome won" : "card outcome"}>
      <div class="row ends">
        <h2 ref={heading} tabIndex={-1}>
          {verdict(live.kind === "dungeon", ended)}
        </h2>
        <span class="muted">{format.clock(ended.seconds)}</span>
      </div>
      {ended.fault && (
        <p class="bad">
          <Prose words={ended.fault.message} />
        </p>
      )}
      {ended.reward && <Reward {...ended.reward} />}
      <ProblemNote problem={problem} />
      <div class="row">
        <Button kind="primary" icon="left" onClick={() => (fight.value = undefined)}>
          {t("Back to the camp", "Volver al campamento")}
        </Button>
        {ended.reward && (ended.reward.level > ended.reward.level_before || ended.reward.weapons.length > 0) && (
          <Button icon="shield" onClick={() => show("sheet")}>
            {t("Open your sheet", "Abrir tu ficha")}
          </Button>
        )}
        <Button icon="download" onClick={() => void save()}>
          {t("Save replay", "Guardar repetición")}
        </Button>
      </div>
    </section>
  );
}

function Reward({ exp, level: reached, level_before: before, weapons, quest }: DungeonReward) {
  return (
    <div class="reward">
      <div class="stack tight">
        <p class="row">
          <b class="gain">+{format.number(exp)} EXP</b>
          {reached > before && <Badge tone="good">{`${level(before)} → ${reached}`}</Badge>}
          {quest && (
            <Badge tone="accent">
              <Icon name="sparkle" size={12} />
              {t("The Guardian's quest is done", "Misión del Guardián cumplida")}
            </Badge>
          )}
        </p>
        <Experience />
      </div>
      <ul class="plain items">
        {weapons.map((weapon, place) => (
          <Weapon key={place} weapon={weapon}>
            <Badge tone="accent">{t("New", "Nueva")}</Badge>
          </Weapon>
        ))}
      </ul>
    </div>
  );
}
