import { useEffect, useRef, useState } from "preact/hooks";
import * as api from "../api/domsters";
import { format, t } from "../language";
import { Button, Empty, Loading, ProblemNote, Select, TextField } from "../ui";
import { role, Tile } from "./Creature";
import { opened } from "./Details";
import { book, optionsOf, useFresh } from "./game";

export function Collection() {
  return (
    <>
      <h2 class="unseen">{t("Collection", "Colección")}</h2>
      <Shelves onPick={(card) => (opened.value = card)} />
    </>
  );
}

interface Props {
  onPick: (card: api.CreatureCard) => void;
  /** Makes it a list from which several are chosen: these, in order. */
  chosen?: number[];
  /** Only those that can be fused with this one. */
  mateOf?: number;
}

/** For which typing pauses before it is searched for. */
const PAUSE_MS = 200;

/** The lab searches and sorts, and only one page of creatures is ever here. */
export function Shelves({ onPick, chosen, mateOf }: Props) {
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState<api.CollectionSearch>({
    filter: { page_type: null, rarity: null, generation: null, mate_of: mateOf ?? null, sort: "power" },
    words: "",
    page: 0,
  });
  useEffect(() => {
    const timer = setTimeout(
      () => setSearch((it) => (it.words === typed ? it : { ...it, words: typed, page: 0 })),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);
  const { answer: shelf, problem, loading } = useFresh((calling) => api.collection(search, calling), [search]);
  const top = useRef<HTMLDivElement>(null);
  const { filter } = search;
  const narrow = (by: Partial<api.CollectionFilter>) => setSearch({ ...search, filter: { ...filter, ...by }, page: 0 });
  const turn = (page: number) => {
    setSearch({ ...search, page });
    top.current?.scrollIntoView({ block: "nearest" });
  };
  const generations = Array.from({ length: book().max_generation + 1 }, (_, it) => ({
    id: `${it}`,
    name: `Gen ${it}`,
  }));
  const place = (card: api.CreatureCard) => (chosen ? chosen.indexOf(card.id) : (card.team ?? -1));
  return (
    <>
      <div ref={top} class="sieve">
        <TextField search label={t("Name, page or #", "Nombre, página o #")} value={typed} onChange={setTyped} />
        <Select
          label={t("Type", "Tipo")}
          value={filter.page_type ?? ""}
          options={optionsOf(book().types, t("All", "Todos"))}
          onChange={(id) => narrow({ page_type: id || null })}
        />
        <Select
          label={t("Rarity", "Rareza")}
          value={filter.rarity ?? ""}
          options={optionsOf(book().rarities, t("All", "Todas"))}
          onChange={(id) => narrow({ rarity: id || null })}
        />
        <Select
          label={t("Generation", "Generación")}
          value={`${filter.generation ?? ""}`}
          options={[{ id: "", name: t("All", "Todas") }, ...generations]}
          onChange={(id) => narrow({ generation: id ? Number(id) : null })}
        />
        <Select<api.CollectionSort>
          label={t("Order", "Orden")}
          value={filter.sort}
          options={[
            { id: "power", name: t("Strongest", "Más fuertes") },
            { id: "level", name: t("Level", "Nivel") },
            { id: "rarity", name: t("Rarest", "Más raras") },
            { id: "generation", name: t("Generation", "Generación") },
            { id: "name", name: t("Name", "Nombre") },
            { id: "id", name: t("Oldest", "Más antiguas") },
          ]}
          onChange={(sort) => narrow({ sort })}
        />
      </div>
      <ProblemNote problem={problem} />
      {!shelf && !problem && <Loading />}
      {shelf?.found === 0 && (
        <Empty icon="search">
          {mateOf
            ? t(
                "No creature here can be fused with that one. Another of its type and generation always can.",
                "Ninguna de estas criaturas se puede fusionar con esa. Otra de su tipo y generación siempre sirve.",
              )
            : t("No creature matches.", "Ninguna criatura coincide.")}
        </Empty>
      )}
      <div class="beasts" aria-busy={loading}>
        {shelf?.cards.map((card) => (
          <Tile
            key={card.id}
            card={card}
            chosen={chosen?.includes(card.id)}
            tag={place(card) < 0 ? undefined : role(place(card))}
            onPick={() => onPick(card)}
          />
        ))}
      </div>
      {shelf && shelf.found > 0 && <Pager shelf={shelf} onTurn={turn} />}
    </>
  );
}

export function Pager({
  shelf: { found, page, pages },
  onTurn,
}: {
  shelf: Omit<api.Shelf, "cards">;
  onTurn: (page: number) => void;
}) {
  const [count, at, of] = [found, page + 1, pages].map((it) => format.number(it));
  const to = (icon: "previous" | "left" | "right" | "next", label: string, target: number) =>
    pages > 1 && (
      <Button
        icon={icon}
        label={label}
        disabled={target === page || target < 0 || target >= pages}
        onClick={() => onTurn(target)}
      />
    );
  return (
    <div class="pager">
      {to("previous", t("First page", "Primera página"), 0)}
      {to("left", t("Previous page", "Página anterior"), page - 1)}
      <p class="small muted" role="status">
        {found === 1 ? t("1 creature", "1 criatura") : t(`${count} creatures`, `${count} criaturas`)}
        {pages > 1 && t(` · page ${at} of ${of}`, ` · página ${at} de ${of}`)}
      </p>
      {to("right", t("Next page", "Página siguiente"), page + 1)}
      {to("next", t("Last page", "Última página"), pages - 1)}
    </div>
  );
}
