import { useEffect, useState } from "preact/hooks";
import * as api from "../api/domsters";
import { format, say, t } from "../language";
import { Badge, Button, Card, Dialog, Icon, Note, ProblemNote, Prose, Select } from "../ui";
import { Shelves } from "./Collection";
import { Profile, statsOf, SynergyBadge, Tile } from "./Creature";
import { book, nameIn, player, useFresh, useTask, type Named } from "./game";
import { parents } from "./parents";
import { Coins, Trinket } from "./trinkets";

const modeName = (mode: api.FusionMode) =>
  ({
    basic: t("Basic fusion", "Fusión básica"),
    rarity: t("Rarity fusion", "Fusión de rareza"),
    special: t("Special fusion", "Fusión especial"),
  })[mode];

export function Fusion() {
  const [stoneId, setStone] = useState("");
  const [picking, setPicking] = useState<number>();
  const [preview, setPreview] = useState<api.FusionPreview>();
  const [one, other] = parents.value;
  // A parent from an earlier visit may have grown, or gone.
  useEffect(() => {
    const before = parents.peek();
    void Promise.all(before.map(({ id }) => api.card({ id }).catch(() => []))).then((cards) => {
      if (parents.peek() === before) parents.value = cards.flat();
    });
  }, []);
  const stone = book().stones.find((it) => it.id === stoneId);
  const order: api.FusionOrder | undefined = one && other && { parents: [one.id, other.id], stone: stoneId || null };
  const owned = (id: string) => player().bag.find((it) => it.id === id)?.owned ?? 0;
  const stones = book().stones.map(({ id, name }) => ({ id, name: `${say(name)} ×${owned(id)}` }));
  const slot = (place: number) => {
    const card = parents.value[place];
    return card ? (
      <Tile card={card} tag={t("Change", "Cambiar")} onPick={() => setPicking(place)} />
    ) : (
      <button type="button" class="vacancy" disabled={place === 1 && !one} onClick={() => setPicking(place)}>
        <Icon name="plus" size={28} />
        {place ? t("Second parent", "Segundo padre") : t("First parent", "Primer padre")}
      </button>
    );
  };
  const pick = (card: api.CreatureCard) => {
    parents.value = picking && one ? [one, card] : other && other.id !== card.id ? [card, other] : [card];
    setPicking(undefined);
  };
  return (
    <>
      <div class="row ends">
        <h2>{t("Fusion Lab", "Laboratorio de fusión")}</h2>
        <Day day={player().fusions} />
      </div>
      <div class="halves">
        <section class="card vat">
          <div class="couple">
            {slot(0)}
            <span class={order ? "spark lit" : "spark"} data-rarity={stone?.rarity}>
              {stone ? <Trinket ware={{ id: stone.id, kind: "stone" }} size={32} /> : <Icon name="flask" size={26} />}
            </span>
            {slot(1)}
          </div>
          <Select
            label={t("Stone", "Piedra")}
            value={stoneId}
            options={[{ id: "", name: t("No stone", "Sin piedra") }, ...stones]}
            onChange={setStone}
            hint={say(stone?.description ?? { en: "The fusion uses it up.", es: "La fusión la consume." })}
          />
        </section>
        {order ? <Prospect key={JSON.stringify(order)} order={order} onPreview={setPreview} /> : <Modes />}
      </div>
      {picking !== undefined && (
        <Dialog wide title={t("Choose a parent", "Elige un padre")} onClose={() => setPicking(undefined)}>
          <Shelves mateOf={picking ? one?.id : undefined} onPick={pick} />
        </Dialog>
      )}
      {preview && <Preview first={preview} onFused={() => setStone("")} onClose={() => setPreview(undefined)} />}
    </>
  );
}

function Day({ day: { done, cheap, factor } }: { day: api.FusionDay }) {
  return (
    <p class="row small">
      <span class="pips" aria-hidden="true">
        {Array.from({ length: cheap }, (_, it) => (
          <i class={it < done ? "spent" : undefined} />
        ))}
      </span>
      {t("Fusions today", "Fusiones de hoy")}: <b>{`${done}/${cheap}`}</b>
      {factor > 1 && (
        <Badge tone="bad">{t(`×${factor} price until 00:00 UTC`, `Precio ×${factor} hasta las 00:00 UTC`)}</Badge>
      )}
    </p>
  );
}

function Modes() {
  const needs: [api.FusionMode, string][] = [
    ["basic", t("Two of the same type.", "Dos del mismo tipo.")],
    [
      "rarity",
      t("Two of one high rarity. The child may be rarer.", "Dos de una misma rareza alta. La cría puede superarla."),
    ],
    ["special", t("Either has a variant. Every IV rises.", "Alguna tiene variante. Suben todos los IV.")],
  ];
  return (
    <Card title={t("How it works", "Cómo funciona")}>
      <p class="muted">
        {t(
          "Two parents of one generation become one stronger child of the next, which inherits their best perks.",
          "Dos padres de la misma generación se convierten en una cría más fuerte de la siguiente, que hereda sus mejores perks.",
        )}
      </p>
      <ul class="perks plain">
        {needs.map(([mode, words]) => (
          <li key={mode}>
            <b>{modeName(mode)}</b>
            <p class="small muted">{words}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const Caution = ({ words, tone = "warn" }: { words: api.FusionOdds["caution"]; tone?: "warn" | "bad" }) =>
  words && (
    <Note tone={tone}>
      <Prose words={words} />
    </Note>
  );

function Prospect({ order, onPreview }: { order: api.FusionOrder; onPreview: (it: api.FusionPreview) => void }) {
  const { answer: odds, problem } = useFresh((calling) => api.fusionOdds(order, calling));
  const task = useTask();
  const shares = (all: readonly Named[], shares: api.FusionShare[]) =>
    shares.map(({ id, chance }) => `${nameIn(all, id)} ${format.percent(chance, 0)}`).join(" · ");
  const facts = odds && [
    [t("Type", "Tipo"), shares(book().types, odds.types)],
    [t("Rarity", "Rareza"), shares(book().rarities, odds.rarities)],
    [t("Variant", "Variante"), shares(book().variants, odds.variants)],
    ["Perks", odds.perks.map((id) => nameIn(book().perks, id)).join(" · ")],
    ...statsOf().map(([id, name]) => [name, [...new Set([odds.lowest[id], odds.highest[id]])].join(" – ")]),
  ];
  return (
    <Card
      title={odds ? modeName(odds.mode) : t("The child", "La cría")}
      actions={odds && [<Badge>Gen {odds.generation}</Badge>, <SynergyBadge synergy={odds.synergy} />]}
    >
      <ProblemNote problem={problem} />
      {odds && (
        <>
          <dl class="facts">{facts?.map(([name, words]) => words && [<dt>{name}</dt>, <dd>{words}</dd>])}</dl>
          <Caution words={odds.caution} />
          <Button kind="primary" icon="eye" onClick={() => task.ask(async () => onPreview(await api.preview(order)))}>
            {t("Preview, for free", "Vista previa, gratis")}
          </Button>
          <ProblemNote problem={task.problem} />
        </>
      )}
    </Card>
  );
}

function Preview({ first, onFused, onClose }: { first: api.FusionPreview; onFused: () => void; onClose: () => void }) {
  const [fused, setFused] = useState<api.FusionPreview>();
  const task = useTask();
  const { child, price, day, caution, obstacle, stone, ticket, mode } = fused ?? first;
  const [one, other] = first.parents;
  const fuse = async () => {
    setFused(await api.fuse({ order: { parents: [one.id, other.id], stone }, ticket }));
    parents.value = [];
    onFused();
  };
  const spent = format.list([one.name, other.name, ...(stone ? [nameIn(book().stones, stone)] : [])]);
  const footer = (
    <>
      <Caution words={obstacle} tone="bad" />
      <ProblemNote problem={task.problem} />
      {!fused && <Button onClick={onClose}>{t("Cancel", "Cancelar")}</Button>}
      <Button key="go" kind="primary" disabled={!!obstacle} onClick={fused ? onClose : () => task.change(fuse)}>
        {fused ? t("Done", "Hecho") : [t("Fuse for ", "Fusionar por "), <Coins count={price} />]}
      </Button>
    </>
  );
  const title = fused ? t(`${child.name} is born!`, `¡Ha nacido ${child.name}!`) : modeName(mode);
  return (
    <div class={fused ? "roomy born" : "roomy"}>
      <Dialog title={title} onClose={onClose} footer={footer}>
        <Day day={day} />
        {/* It takes the focus so that the keyboard can scroll it. */}
        <div role="group" aria-label={child.name} tabIndex={0}>
          <Profile card={child} />
        </div>
        {!fused && (
          <>
            <p class="muted">
              {t(
                `You get exactly this child, in exchange for ${spent}.`,
                `Recibes justo esta cría, a cambio de ${spent}.`,
              )}
            </p>
            <Caution words={caution} />
          </>
        )}
      </Dialog>
    </div>
  );
}
