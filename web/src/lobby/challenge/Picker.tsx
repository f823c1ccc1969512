// The game's own team picker, over the host's starters and the player's export.

import "../../domsters/creature.css";
import "../../domsters/domsters.css";
import "../../domsters/pages.css";
import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { problemOf, useAnswer, type Problem } from "../../api";
import type { CreatureCard } from "../../api/domsters";
import type { ChallengePick, LobbyRequest } from "../../api/lobby";
import { Pager } from "../../domsters/Collection";
import { role, Tile } from "../../domsters/Creature";
import { glossary } from "../../domsters/game";
import { hang } from "../../domsters/Picture";
import { TeamPicker } from "../../domsters/TeamPicker";
import { fold, t } from "../../language";
import { Empty, FileButton, Loading, NumberField, ProblemNote, Tabs, TextField } from "../../ui";
import { ask, send } from "../connection";
import { refusal, welcome } from "../state";
import { readExport, type Creature } from "./exports";

/** Kept from one challenge to the next. */
const brought = signal<Creature[]>();

interface Shelving {
  chosen: number[];
  toggle: (card: CreatureCard) => void;
  /** Each choice that has been on show, as JSON. A card's id is minus its place here, from 1. */
  offers: string[];
}

export function Picker({ size, onClose }: { size: 1 | 2; onClose: () => void }) {
  const [tab, setTab] = useState<"starters" | "own">(brought.peek() ? "own" : "starters");
  const offers = useMemo<string[]>(() => [], []);
  const pick = (ids: number[]) =>
    send({ type: "pick", team: ids.map((id) => JSON.parse(offers[-id - 1]!) as ChallengePick) });
  const tabs = [
    { id: "starters", name: t("Borrow a starter", "Pedir una prestada"), icon: "monster" },
    { id: "own", name: t("Bring your own", "Traer las tuyas"), icon: "upload" },
  ] as const;
  const Shelf = tab === "own" ? Own : Starters;
  return (
    <div class="domsters picking">
      <TeamPicker size={size} first={[]} problem={refusal.value?.problem} onPick={pick} onClose={onClose}>
        {(chosen, toggle) => (
          <Tabs label={t("Creatures", "Criaturas")} tabs={tabs} value={tab} onChange={setTab}>
            <Shelf {...{ chosen, toggle, offers }} />
          </Tabs>
        )}
      </TeamPicker>
    </div>
  );
}

function Cards({
  request,
  chosen,
  toggle,
  offers,
}: Shelving & { request: LobbyRequest & { type: "starters" | "appraise" } }) {
  const { answer: cards, problem } = useAnswer(async () => {
    const { book, creatures } = await ask(request, "creatures");
    glossary.value = book;
    return creatures.map(({ card, portrait, starter }, place) => {
      hang(card, portrait);
      const offer = JSON.stringify(
        request.type === "appraise" ? { creature: request.creatures[place] } : { starter, level: request.level },
      );
      return { ...card, id: -(offers.indexOf(offer) + 1 || offers.push(offer)) };
    });
  }, [request]);
  if (!cards) return problem ? <ProblemNote problem={problem} /> : <Loading />;
  return (
    <div class="beasts">
      {cards.map((card) => {
        const place = chosen.indexOf(card.id);
        return (
          <Tile
            key={card.id}
            card={card}
            chosen={place >= 0}
            tag={place < 0 ? undefined : role(place)}
            onPick={() => toggle(card)}
          />
        );
      })}
    </div>
  );
}

const USUAL_LEVEL = 10;

function Starters(shelving: Shelving) {
  const [level, setLevel] = useState(USUAL_LEVEL);
  return (
    <>
      <div class="row">
        <NumberField
          whole
          label={t("Level", "Nivel")}
          hint={t("Agree on one, to meet as equals.", "Acordad uno para luchar en igualdad.")}
          min={1}
          max={glossary.value?.max_level}
          value={level}
          onChange={setLevel}
        />
      </div>
      <Cards request={{ type: "starters", level }} {...shelving} />
    </>
  );
}

function Own(shelving: Shelving) {
  const [{ words, page }, setSearch] = useState({ words: "", page: 0 });
  const [problem, setProblem] = useState<Problem>();
  const open = (file: File) =>
    readExport(file).then(
      (creatures) => {
        brought.value = creatures;
        setSearch({ words: "", page: 0 });
        setProblem(undefined);
      },
      (thrown) => setProblem(problemOf(thrown)),
    );
  const found = brought.value?.filter(({ name }) => fold(name).includes(fold(words))) ?? [];
  const size = welcome().limits.appraised;
  return (
    <>
      <div class="row ends bottoms">
        {brought.value && (
          <TextField
            search
            label={t("Name", "Nombre")}
            value={words}
            onChange={(words) => setSearch({ words, page: 0 })}
          />
        )}
        <FileButton icon="upload" accept=".json" onFile={(file) => void open(file)}>
          {t("Open your export", "Abrir tu partida")}
        </FileButton>
      </div>
      <ProblemNote problem={problem} />
      {found.length ? (
        <>
          <Cards request={{ type: "appraise", creatures: found.slice(page * size, (page + 1) * size) }} {...shelving} />
          <Pager
            shelf={{ found: found.length, page, pages: Math.ceil(found.length / size) }}
            onTurn={(page) => setSearch({ words, page })}
          />
        </>
      ) : (
        <Empty icon="monster">
          {brought.value
            ? t("No creature matches.", "Ninguna criatura coincide.")
            : t(
                "Export your game from DOMsters in your own Liza, and open the file here. Nothing is won or used up.",
                "Exporta tu partida de DOMsters en tu propia Liza y abre aquí el archivo. No se gana ni se gasta nada.",
              )}
        </Empty>
      )}
    </>
  );
}
