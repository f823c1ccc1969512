import { useState } from "preact/hooks";
import type { DraftUnit } from "../api";
import type { Group } from "../api/builder";
import { t } from "../language";
import { edit, heldIn, presetOf, retitle, unitName, type Current } from "../scenario";
import { Badge, Button, Icon, Portrait, ProblemNote, Select, sideColor } from "../ui";
import { isWaiting, seatBuild, seatLineup, type Seat } from "./edits";
import { PresetPicker } from "./PresetPicker";
import { problemOfUnit, problemUnder } from "./problems";
import { SaveDialog } from "./SaveDialog";
import { Slots } from "./Slots";
import { SheetDialog, Stats } from "./Stats";

/** How many stats the panel shows, in the ruleset's own order. The sheet has them all. */
const HEADLINE = { alone: 8, besideBoard: 9 };

interface Props extends Current {
  side: number;
  /** The unit on show. */
  index: number;
  onChoose: (index: number) => void;
}

export function SidePanel({ scenario, catalog, side, index, onChoose }: Props) {
  const [isAdding, setAdding] = useState(false);
  const { name = "", unit: units = [] } = scenario.side[side] ?? {};
  const unit = units[index];
  const title = name.length === 1 ? t(`Side ${name}`, `Bando ${name}`) : name;
  const problem = problemUnder("side", side, "unit");
  const cast = (all: DraftUnit[]) => String(all.map(({ preset, wave }) => [preset, wave]));
  const lineup = catalog.lineups.find((it) => cast(it.units) === cast(units));
  return (
    <section class="card side" style={{ "--side": sideColor(side) }} aria-label={title}>
      <div class="row ends">
        <h2 class="side-name">{title}</h2>
        <Button kind="quiet" size="small" icon="plus" onClick={() => setAdding(true)}>
          {t("Add a unit", "Añadir una unidad")}
        </Button>
      </div>
      {catalog.lineups.length > 0 && (side > 0 || lineup) && (
        <Select
          label={t("Ready-made side", "Formación")}
          hint={lineup?.description}
          value={lineup?.id ?? ""}
          options={[...(lineup ? [] : [{ id: "", name: "—" }]), ...catalog.lineups]}
          onChange={(id) => {
            const chosen = catalog.lineups.find((it) => it.id === id);
            if (chosen) edit((draft) => seatLineup(draft, side, chosen));
            onChoose(0);
          }}
        />
      )}
      {units.length > 1 && (
        <div class="roster" role="group" aria-label={t("Units", "Unidades")}>
          {units.map((it, at) => (
            <button
              key={at}
              type="button"
              class={problemOfUnit({ side, index: at }) ? "faulty" : isWaiting(it) ? "benched" : undefined}
              title={unitName(it, catalog)}
              aria-label={unitName(it, catalog)}
              aria-pressed={at === index}
              data-wave={it.wave === units[at - 1]?.wave ? undefined : it.wave}
              onClick={() => onChoose(at)}
            >
              <Portrait seed={it.preset ?? it.id} side={side} size={36} />
            </button>
          ))}
        </div>
      )}
      {problem?.path && problem.path.length > 3 && <ProblemNote problem={problem} />}
      {unit && <UnitSheet seat={{ scenario, catalog, side, index, unit }} canGo={units.length > 1} />}
      {isAdding && (
        <PresetPicker
          {...{ scenario, catalog, side }}
          title={t("Add a unit", "Añadir una unidad")}
          onClose={() => setAdding(false)}
          onPick={(draft, build) => {
            seatBuild(draft, side, units.length, build, catalog);
            onChoose(units.length);
          }}
        />
      )}
    </section>
  );
}

function UnitSheet({ seat, canGo }: { seat: Seat; canGo: boolean }) {
  const { scenario, catalog, side, index, unit } = seat;
  const [open, setOpen] = useState<"preset" | "sheet" | "save">();
  const close = () => setOpen(undefined);
  const [name, preset] = [unitName(unit, catalog), presetOf(unit, catalog)];
  const headline = catalog.stats
    .filter((stat) => typeof stat.value !== "boolean")
    .slice(0, catalog.board ? HEADLINE.besideBoard : HEADLINE.alone);
  // A group that its preset leaves empty is for another kind of unit if it is fixed, as a monster's moves are to a
  // player, or if the unit is one of a wave.
  const isEmpty = (group: Group) => preset && heldIn({ id: unit.id, preset: preset.id }, group, catalog).length === 0;
  const foreign = catalog.groups.filter((group) => (group.fixed || unit.wave) && isEmpty(group));
  const slots = (group: Group) => <Slots key={group.id} seat={seat} group={group} />;
  const remove = () =>
    edit((draft) => {
      draft.side[side]?.unit.splice(index, 1);
      retitle(draft);
    });
  return (
    <>
      <div class="unit-head">
        <button
          type="button"
          class="unit-preset"
          aria-label={t(`${name}: change the preset`, `${name}: cambiar la plantilla`)}
          onClick={() => setOpen("preset")}
        >
          <Portrait seed={unit.preset ?? unit.id} side={side} size={60} />
          <span class="grow">
            <span class="unit-name">
              {name} <Icon name="down" />
            </span>
            <span class="row">
              {preset && preset.name !== name && <Badge tone="accent">{preset.name}</Badge>}
              {(unit.tags ?? preset?.tags)?.map((tag) => (
                <Badge key={tag}>{tag.replaceAll("_", " ")}</Badge>
              ))}
              {unit.wave && <Badge>{t(`wave ${unit.wave}`, `oleada ${unit.wave}`)}</Badge>}
              {unit.bench && <Badge tone="warn">{t("on the bench", "en el banquillo")}</Badge>}
            </span>
          </span>
        </button>
        <Button
          kind="quiet"
          size="small"
          icon="bookmark"
          label={t("Save this sheet", "Guardar esta hoja")}
          onClick={() => setOpen("save")}
        />
        {canGo && (
          <Button
            kind="quiet"
            size="small"
            icon="trash"
            label={t("Remove this unit", "Quitar esta unidad")}
            onClick={remove}
          />
        )}
      </div>
      {catalog.groups.filter((group) => !foreign.includes(group)).map(slots)}
      {foreign.length > 0 && (
        <details>
          <summary class="small muted">{t("Other slots", "Otros huecos")}</summary>
          <div class="stack">{foreign.map(slots)}</div>
        </details>
      )}
      <div class="stack tight">
        <div class="row ends">
          <h3 class="eyebrow">{t("Stats", "Atributos")}</h3>
          <Button kind="quiet" size="small" icon="sliders" onClick={() => setOpen("sheet")}>
            {t("Whole sheet", "Hoja completa")}
          </Button>
        </div>
        <Stats key={unit.id} seat={seat} stats={headline} />
      </div>
      {open === "sheet" && <SheetDialog seat={seat} onClose={close} />}
      {open === "save" && <SaveDialog seat={seat} onClose={close} />}
      {open === "preset" && (
        <PresetPicker
          {...{ scenario, catalog, side }}
          title={t("Choose a preset", "Elige una plantilla")}
          chosen={unit.preset}
          onClose={close}
          onPick={(draft, build) => seatBuild(draft, side, index, build, catalog)}
        />
      )}
    </>
  );
}
