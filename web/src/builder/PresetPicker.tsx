import { useState } from "preact/hooks";
import type { Draft } from "../api";
import type { Catalog } from "../api/builder";
import { t } from "../language";
import { cardOf, edit, listOf, slotId, spell, usualStat, type Current } from "../scenario";
import { Badge, Button, Dialog, Portrait } from "../ui";
import type { Build } from "./edits";
import { Caveats, Figures, matches, Offer, Offers, Search } from "./Picker";
import { bringCards, forget, sheets, type SavedSheet } from "./sheets";

interface Props extends Current {
  title: string;
  side: number;
  chosen?: string;
  /** Called inside `edit`. */
  onPick: (scenario: Draft, build: Build) => void;
  onClose: () => void;
}

export function PresetPicker({ scenario, catalog, title, side, chosen, onPick, onClose }: Props) {
  const [search, setSearch] = useState("");
  const [doomed, setDoomed] = useState<SavedSheet>();
  const pick = (build: Build, sheet?: SavedSheet) => () => {
    edit((draft) => {
      if (sheet) bringCards(draft, sheet);
      onPick(draft, build);
    });
    onClose();
  };
  const saved = sheets.value.filter((it) => it.rules === scenario.rules && matches(search, it.name));
  const presets = catalog.presets.filter((it) => matches(search, it.name, it.id, it.description, ...it.tags));
  const deleting = (sheet: SavedSheet) =>
    sheet === doomed ? (
      <Button kind="danger" size="small" onClick={() => forget(sheet)}>
        {t("Delete for good", "Borrar del todo")}
      </Button>
    ) : (
      <Button
        kind="quiet"
        size="small"
        icon="trash"
        label={t(`Delete ${sheet.name}`, `Borrar ${sheet.name}`)}
        onClick={() => setDoomed(sheet)}
      />
    );
  return (
    <Dialog wide title={title} onClose={onClose}>
      <Search value={search} onChange={setSearch} />
      {saved.length > 0 && (
        <>
          <h3 class="eyebrow">{t("Your sheets", "Tus hojas")}</h3>
          <Offers>
            {saved.map((sheet) => (
              <Offer
                key={sheet.name}
                name={sheet.name}
                art={<Portrait seed={sheet.build.preset ?? "unit"} size={44} />}
                action={deleting(sheet)}
                onPick={pick(sheet.build, sheet)}
              >
                <Summary build={sheet.build} catalog={catalog} />
              </Offer>
            ))}
          </Offers>
          <h3 class="eyebrow">{t("Presets", "Plantillas")}</h3>
        </>
      )}
      <Offers>
        {presets.map((preset) => (
          <Offer
            key={preset.id}
            name={preset.name}
            art={<Portrait seed={preset.id} side={side} size={44} />}
            chosen={preset.id === chosen}
            onPick={pick({ preset: preset.id })}
          >
            {preset.tags.length > 0 && (
              <div class="row">
                {preset.tags.map((tag) => (
                  <Badge key={tag}>{tag.replaceAll("_", " ")}</Badge>
                ))}
              </div>
            )}
            {preset.description && <p>{preset.description}</p>}
            <Summary build={{ preset: preset.id }} catalog={catalog} />
            <Caveats entry={preset} />
          </Offer>
        ))}
      </Offers>
      {catalog.presets.length === 0 && <Button onClick={pick({})}>{t("A blank sheet", "Una hoja en blanco")}</Button>}
    </Dialog>
  );
}

/** The first few stats in which presets differ, and what the build carries. */
function Summary({ build, catalog }: { build: Build; catalog: Catalog }) {
  const unit = { id: "", ...build };
  const differs = (id: string) => new Set(catalog.presets.map((it) => it.stats[id])).size > 1;
  const stats = catalog.stats.filter((stat) => typeof stat.value === "number" && differs(stat.id)).slice(0, 4);
  const figures = stats.map((stat) => ({
    name: stat.name,
    value: spell(build.stats?.[stat.id] ?? usualStat(unit, stat, catalog), stat, catalog),
  }));
  const names = (["abilities", "equip"] as const).flatMap((list) =>
    listOf(unit, list, catalog).flatMap((slot) => cardOf(slotId(slot), list, catalog)?.name ?? []),
  );
  return (
    <>
      <Figures figures={figures} />
      {names.length > 0 && <p class="muted">{names.join(" · ")}</p>}
    </>
  );
}
