// A creature of the collection, and all that can be done with it.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import * as api from "../api/domsters";
import { say, t } from "../language";
import { go } from "../shell/address";
import { Button, Dialog, ProblemNote, Select, sentence, TextField, toast } from "../ui";
import { Experience, perksOf, Profile, role } from "./Creature";
import { book, link, nameIn, player, useFresh, useTask } from "./game";
import { parents } from "./parents";

export const opened = signal<api.CreatureCard>();

const close = () => (opened.value = undefined);

export function Details({ first }: { first: api.CreatureCard }) {
  const { answer: card = first, problem } = useFresh((calling) => api.card({ id: first.id }, calling));
  const task = useTask();
  const [isLeaving, setLeaving] = useState(false);
  const { id, name, team } = card;
  const [lead, ally] = player().team.map((it) => it.id) as [number, number?];
  const setTeam = (lead: number, ally?: number) => task.change(() => api.setTeam({ lead, ally }));
  const release = async () => {
    await api.release({ id });
    close();
    toast(t(`${name} is free`, `${name} queda en libertad`));
  };
  const fuse = () => {
    parents.value = [card];
    close();
    go("domsters/fusion");
  };
  const footer = isLeaving ? (
    <>
      <p class="grow" role="alert">
        {t(`${name} will be gone for good.`, `${name} se irá para siempre.`)}
      </p>
      <Button key="release" onClick={() => setLeaving(false)}>
        {t("Keep it", "Conservarla")}
      </Button>
      <Button kind="danger" icon="trash" onClick={() => task.change(release)}>
        {t("Release for good", "Liberar para siempre")}
      </Button>
    </>
  ) : (
    <>
      <Button
        key="release"
        kind="danger"
        icon="trash"
        disabled={player().creatures < 2}
        onClick={() => setLeaving(true)}
      >
        {t("Release", "Liberar")}
      </Button>
      <Button icon="flask" onClick={fuse}>
        {t("Fuse", "Fusionar")}
      </Button>
      <Button disabled={team === 0} onClick={() => setTeam(lead, team ? undefined : id)}>
        {team === 1 ? t("Drop as ally", "Quitar de aliado") : t("Make ally", "Hacer aliado")}
      </Button>
      <Button
        kind={team === 0 ? undefined : "primary"}
        icon={team === 0 ? "check" : undefined}
        onClick={() => team === 0 || setTeam(id, id === ally ? lead : ally)}
      >
        {team === 0 ? role(0) : t("Make lead", "Hacer líder")}
      </Button>
    </>
  );
  return (
    <div class="roomy">
      <Dialog
        title={`${name} · #${id}`}
        onClose={close}
        footer={[<ProblemNote problem={task.problem ?? problem} />, footer]}
      >
        <Profile card={card}>
          <Experience card={card} />
        </Profile>
        <div class="halves">
          <Rename card={card} />
          <Teach card={card} />
        </div>
      </Dialog>
    </div>
  );
}

function Rename({ card }: { card: api.CreatureCard }) {
  const [name, setName] = useState(card.name);
  const task = useTask();
  const submit = (event: Event) => {
    event.preventDefault();
    task.change(() => api.rename({ id: card.id, name }));
  };
  const error = task.problem && sentence(task.problem.message);
  return (
    <form class="errand" onSubmit={submit}>
      <TextField label={t("Name", "Nombre")} value={name} onChange={setName} error={error} />
      <Button type="submit" icon="edit">
        {t("Rename", "Renombrar")}
      </Button>
    </form>
  );
}

function Teach({ card }: { card: api.CreatureCard }) {
  const [choice, setChoice] = useState<string>();
  const task = useTask();
  const isNew = (id: string) => !perksOf(card).some((perk) => `scroll_${perk.id}` === id);
  const scrolls = player().bag.filter(({ kind, id }) => kind === "scroll" && isNew(id));
  const perk = (scrolls.find((it) => it.id === choice) ?? scrolls[0])?.id;
  const taught = card.taught && nameIn(book().perks, card.taught.id);
  if (!perk) {
    return (
      <p class="small muted unschooled">
        {t("A Scroll teaches a perk into the fourth slot.", "Un pergamino enseña un perk en el cuarto hueco.")}{" "}
        <a href={link("shop")} onClick={close}>
          {t("The shop sells them.", "Se venden en la tienda.")}
        </a>
      </p>
    );
  }
  return (
    <div class="errand">
      <Select
        label={t("Scroll", "Pergamino")}
        value={perk}
        options={scrolls.map(({ id, name, owned }) => ({ id, name: `${say(name)} ×${owned}` }))}
        onChange={setChoice}
        hint={taught && t(`It will forget ${taught}.`, `Olvidará ${taught}.`)}
        error={task.problem && sentence(task.problem.message)}
      />
      <Button icon="sparkle" onClick={() => task.change(() => api.teach({ id: card.id, perk, replace: !!taught }))}>
        {t("Teach", "Enseñar")}
      </Button>
    </div>
  );
}
