import { useState } from "preact/hooks";
import type { Card } from "../api/builder";
import { say, t } from "../language";
import { edit, inspection, valuePath, type Current } from "../scenario";
import { Badge, Button, Dialog, ProblemNote, Tabs, TextField } from "../ui";
import { CardEditor } from "./CardEditor";
import { cardMatches, CardOffer } from "./CardOffer";
import { withValue } from "./edits";
import { Caveats, Offers, Search } from "./Picker";
import { problemUnder } from "./problems";
import { assumedHint, SettingField } from "./SettingField";

export function RulesButton(current: Current) {
  const [isOpen, setOpen] = useState(false);
  const [tab, setTab] = useState<"options" | "numbers">("options");
  const changes = Object.keys({ ...current.scenario.options, ...current.scenario.set }).length;
  const title = t("Options and rules", "Opciones y reglas");
  const tabs = [
    { id: "options", name: t("Options", "Opciones") },
    { id: "numbers", name: t("The game's numbers", "Los números del juego") },
  ] as const;
  return (
    <>
      <Button icon="sliders" onClick={() => setOpen(true)}>
        {title}
        {changes > 0 && <Badge tone="accent">{changes}</Badge>}
      </Button>
      {isOpen && (
        <Dialog wide title={title} onClose={() => setOpen(false)}>
          <ProblemNote problem={problemUnder()} />
          <Tabs label={title} tabs={tabs} value={tab} onChange={setTab}>
            {tab === "options" ? <Options {...current} /> : <Numbers {...current} />}
          </Tabs>
        </Dialog>
      )}
    </>
  );
}

function Options({ scenario, catalog }: Current) {
  return (
    <>
      <TextField
        label={t("Title", "Título")}
        maxLength={100}
        placeholder={say(inspection.value?.title ?? "")}
        value={say(scenario.name ?? "")}
        onChange={(name) => edit((draft) => (draft.name = name || undefined))}
      />
      <div class="columns options">
        {catalog.options.map((setting) => (
          <SettingField
            key={setting.id}
            {...{ setting, catalog }}
            value={scenario.options?.[setting.id] ?? setting.value}
            usual={setting.value}
            hint={setting.description ?? assumedHint(setting)}
            onChange={(value) =>
              edit((draft) => (draft.options = withValue(draft.options, setting.id, value, setting.value)))
            }
          />
        ))}
      </div>
      <Caveats entry={catalog.game} />
    </>
  );
}

/** Every card and rule that has a number, with those that were changed first. */
function Numbers({ scenario, catalog }: Current) {
  const [search, setSearch] = useState("");
  const [edited, setEdited] = useState<Card>();
  const isChanged = (card: Card) =>
    card.values.some((value) => scenario.set?.[valuePath(card, value.id)] !== undefined);
  const rank = (card: Card) => (isChanged(card) ? 0 : card.kind === "rule" ? 1 : 2);
  const cards = catalog.cards.filter((card) => card.values.length > 0 && cardMatches(search, card));
  return (
    <>
      <Search value={search} onChange={setSearch} />
      <Offers>
        {cards
          .toSorted((one, other) => rank(one) - rank(other))
          .map((card) => (
            <CardOffer
              key={`${card.kind}.${card.id}`}
              {...{ scenario, catalog, card }}
              peers={catalog.cards.filter((it) => it.kind === card.kind)}
              chosen={isChanged(card)}
              onPick={() => setEdited(card)}
            />
          ))}
      </Offers>
      {edited && <CardEditor {...{ scenario, catalog }} card={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}
