// The character sheet.

import { useState } from "preact/hooks";
import type { CharacterPoints, CharacterTalent, TalentKind } from "../api/lobby";
import { say, t } from "../language";
import { sum } from "../scene/world";
import { Badge, Button, Dialog, Emblem, Icon, Note, Tabs } from "../ui";
import { build, change, step } from "./draft";
import { Avatar, Experience, figure, level, Refused, Weapon } from "./parts";
import { nameOf, playerOf, refusal, sheet, show, welcome } from "./state";

export function Character() {
  const [tab, setTab] = useState<"attributes" | "weapons" | "skills" | "masteries">("attributes");
  const name = nameOf(welcome().id);
  const isFighting = !!playerOf(welcome().id)?.activity;
  const tabs = [
    { id: "attributes", name: t("Attributes", "Atributos") },
    { id: "weapons", name: t("Weapons", "Armas") },
    { id: "skills", name: t("Skills", "Habilidades") },
    { id: "masteries", name: t("Masteries", "Maestrías") },
  ] as const;
  const Page = { attributes: Attributes, weapons: Weapons, skills: Skills, masteries: Masteries }[tab];
  return (
    <Dialog
      wide
      title={t("Character", "Personaje")}
      onClose={() => show(undefined)}
      footer={refusal.value && <Refused />}
    >
      <div class="character">
        <div class="vitals">
          <div class="self">
            <Avatar name={name} size={64} />
            <div class="grow">
              <h3>{name}</h3>
              {level(sheet().level)}
              <Experience />
            </div>
          </div>
          <dl>
            {sheet().stats.map((stat) => (
              <div key={stat.id}>
                <dt>{say(stat.name)}</dt>
                <dd>{figure(stat)}</dd>
              </div>
            ))}
          </dl>
        </div>
        <Tabs label={t("Character", "Personaje")} tabs={tabs} value={tab} onChange={setTab}>
          {isFighting && <Note>{t("You can change this after the fight.", "Podrás cambiarlo tras el combate.")}</Note>}
          <fieldset class="stack" disabled={isFighting}>
            <Page />
          </fieldset>
        </Tabs>
      </div>
    </Dialog>
  );
}

function Purse({ name, points: { left, total } }: { name: string; points: CharacterPoints }) {
  return (
    <p class="row" role="status">
      <b>{name}</b>
      <Badge tone={left ? "accent" : undefined}>{t(`${left} of ${total} left`, `Quedan ${left} de ${total}`)}</Badge>
      <small class="muted">{t("Taking one back is free.", "Recuperarlos es gratis.")}</small>
    </p>
  );
}

function Stepper(props: { name: string; value: number; max?: number; room: number; onStep: (by: number) => void }) {
  const { name, value, max, room, onStep } = props;
  // A disabled button would drop the focus as the last point is spent.
  const button = (by: number, icon: "plus" | "minus", label: string, isOpen: boolean) => (
    <Button size="small" icon={icon} label={label} aria-disabled={!isOpen} onClick={() => isOpen && onStep(by)} />
  );
  return (
    <div class="stepper">
      {button(-1, "minus", t(`Lower ${name}`, `Bajar ${name}`), value > 0)}
      <output aria-label={name}>
        {value}
        {max && <small>/{max}</small>}
      </output>
      {button(1, "plus", t(`Raise ${name}`, `Subir ${name}`), room > 0 && value !== max)}
    </div>
  );
}

function Attributes() {
  const {
    attributes,
    attribute_points: { total },
  } = sheet();
  const points = { total, left: total - sum(Object.values(build().attributes)) };
  return (
    <>
      <Purse name={t("Attribute points", "Puntos de atributo")} points={points} />
      <ul class="plain items">
        {attributes.map(({ id, name, description }) => (
          <li key={id} class="item">
            <Emblem seed={id} size={40} />
            <div class="grow">
              <b>{say(name)}</b>
              <p class="small muted">{description && say(description)}</p>
            </div>
            <Stepper
              name={say(name)}
              value={build().attributes[id] ?? 0}
              room={points.left}
              onStep={(by) => step("attributes", id, by)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

const Locked = ({ until }: { until: number }) => (
  <Badge>
    <Icon name="lock" size={12} />
    {level(until)}
  </Badge>
);

function Weapons() {
  const { weapons } = sheet();
  return (
    <ul class="plain items">
      {weapons.map((weapon, place) => {
        const isHeld = place === build().weapon;
        const words = isHeld ? t("Equipped", "Equipada") : t("Equip", "Equipar");
        return (
          <Weapon key={place} weapon={weapon}>
            {weapon.level > sheet().level ? (
              <Locked until={weapon.level} />
            ) : (
              <Button
                size="small"
                icon={isHeld ? "check" : undefined}
                aria-pressed={isHeld}
                label={`${words}: ${say(weapon.name)}`}
                onClick={() => change({ weapon: place })}
              >
                {words}
              </Button>
            )}
          </Weapon>
        );
      })}
    </ul>
  );
}

const talentsOf = (kind: TalentKind) =>
  sheet()
    .talents.filter((it) => it.kind === kind)
    .toSorted((one, other) => one.level - other.level);

function Talents({ kind, isFull }: { kind: TalentKind; isFull?: boolean }) {
  const { skill_points: points } = sheet();
  const control = ({ id, name, level: needed, max_rank: max, cost }: CharacterTalent) => {
    const rank = build().talents[id] ?? 0;
    const move = (by: number) => step("talents", id, by);
    if (needed > sheet().level) return <Locked until={needed} />;
    if (cost) return <Stepper name={say(name)} value={rank} max={max} room={points.left} onStep={move} />;
    const words = rank ? t("Taken", "Elegida") : t("Take", "Elegir");
    return (
      <Button
        size="small"
        icon={rank ? "check" : undefined}
        aria-pressed={rank > 0}
        aria-disabled={isFull && !rank}
        label={`${words}: ${say(name)}`}
        onClick={() => (rank ? move(-1) : isFull || move(1))}
      >
        {words}
      </Button>
    );
  };
  return (
    <ul class="plain items">
      {talentsOf(kind).map((talent) => (
        <li key={talent.id} class="item">
          <Emblem seed={talent.id} size={40} />
          <div class="grow">
            <b>{say(talent.name)}</b>
            <p class="small muted">{talent.description && say(talent.description)}</p>
          </div>
          {control(talent)}
        </li>
      ))}
    </ul>
  );
}

function Skills() {
  const { skill_slots: slots } = sheet();
  const taken = talentsOf("skill").filter(({ id }) => build().talents[id]).length;
  return (
    <>
      <p class="row" role="status">
        <b>{t("Skills that you take along", "Habilidades que llevas")}</b>
        <Badge tone={taken < slots ? "accent" : undefined}>{`${taken}/${slots}`}</Badge>
        {taken >= slots && (
          <small class="muted">{t("Put one back to take another.", "Deja una para elegir otra.")}</small>
        )}
      </p>
      <Talents kind="skill" isFull={taken >= slots} />
    </>
  );
}

function Masteries() {
  const { has_done_quest: isDone, skill_points: points } = sheet();
  return (
    <>
      <Note tone={isDone ? "good" : "accent"}>
        <strong>{t("The Guardian's quest", "La misión del Guardián")}</strong>
        <p>
          {isDone
            ? t(
                "Done. Skill points buy masteries and charged attacks.",
                "Cumplida. Los puntos de habilidad compran maestrías y ataques cargados.",
              )
            : t(
                "Not done yet. Clear the Guardian's dungeon to unlock masteries and charged attacks.",
                "Pendiente. Supera la mazmorra del Guardián para desbloquear las maestrías y los ataques cargados.",
              )}
        </p>
      </Note>
      <Purse name={t("Skill points", "Puntos de habilidad")} points={points} />
      <h3 class="eyebrow">{t("Masteries", "Maestrías")}</h3>
      <Talents kind="mastery" />
      <h3 class="eyebrow">{t("Charged attacks", "Ataques cargados")}</h3>
      <Talents kind="charged" />
    </>
  );
}
