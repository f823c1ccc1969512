import type { Setting } from "../api/builder";
import { fold, say, t } from "../language";
import { useState } from "preact/hooks";
import { inspection, presetOf, retitle, spell, unitName, usualStat } from "../scenario";
import { Button, Dialog, Field, NumberField, Select, sentence, TextField, Toggle } from "../ui";
import { editUnit, withValue, type Seat } from "./edits";
import { Caveats } from "./Picker";
import { problemOfUnit } from "./problems";
import { SettingField } from "./SettingField";

export function Stats({ seat, stats }: { seat: Seat; stats: Setting[] }) {
  return (
    <div class="settings">
      {stats.map((stat) => (
        <Stat key={stat.id} seat={seat} stat={stat} />
      ))}
    </div>
  );
}

function Stat({ seat, stat }: { seat: Seat; stat: Setting }) {
  const { unit, catalog } = seat;
  const final = inspection.value?.stats[unit.id]?.[stat.id];
  const shown = spell(final, stat, catalog);
  if (stat.value === undefined) {
    return (
      <Field label={stat.name}>
        {({ id }) => (
          <output id={id} class="input derived" aria-live="off">
            {shown}
          </output>
        )}
      </Field>
    );
  }
  const usual = usualStat(unit, stat, catalog);
  const value = unit.stats?.[stat.id] ?? usual;
  const problem = problemOfUnit(seat, "stats", stat.id);
  return (
    <SettingField
      {...{ catalog, value, usual }}
      setting={stat}
      hint={
        final !== undefined && shown !== spell(value, stat, catalog)
          ? t(`${shown} in the fight`, `${shown} en combate`)
          : undefined
      }
      error={problem && sentence(problem.message)}
      onChange={(next) => editUnit(seat, (it) => (it.stats = withValue(it.stats, stat.id, next, usual)))}
    />
  );
}

/** Everything about a unit but its slots. */
export function SheetDialog({ seat, onClose }: { seat: Seat; onClose: () => void }) {
  const { unit, catalog } = seat;
  const [search, setSearch] = useState("");
  const preset = presetOf(unit, catalog);
  const usualPolicy = preset?.policy ?? catalog.policy;
  const policy = unit.policy ?? usualPolicy;
  const rename = (name: string) =>
    editUnit(seat, (it, scenario) => {
      it.name = name || undefined;
      retitle(scenario);
    });
  const footer = (
    <>
      <Button icon="undo" disabled={!unit.stats} onClick={() => editUnit(seat, (it) => delete it.stats)}>
        {t("Reset the stats", "Restablecer los atributos")}
      </Button>
      <Button kind="primary" onClick={onClose}>
        {t("Done", "Listo")}
      </Button>
    </>
  );
  return (
    <Dialog wide title={unitName(unit, catalog)} onClose={onClose} footer={footer}>
      <div class="columns" style={{ "--column": "220px" }}>
        <TextField
          label={t("Name", "Nombre")}
          maxLength={60}
          placeholder={preset?.name}
          value={say(unit.name ?? "")}
          onChange={rename}
        />
        <Select
          label={t("Policy", "Táctica")}
          hint={catalog.policies.find((it) => it.id === policy)?.description}
          options={catalog.policies}
          value={policy}
          onChange={(next) => editUnit(seat, (it) => (it.policy = next === usualPolicy ? undefined : next))}
        />
        <TextField search label={t("Find a stat", "Buscar un atributo")} value={search} onChange={setSearch} />
        <NumberField
          label={t("Wave", "Oleada")}
          hint={t("It enters once the wave before has fallen.", "Entra cuando ha caído la oleada anterior.")}
          value={unit.wave ?? 1}
          min={1}
          max={64}
          whole
          onChange={(wave) => editUnit(seat, (it) => (it.wave = wave > 1 ? wave : undefined))}
        />
        <Toggle
          class="level"
          label={t("Starts on the bench", "Empieza en el banquillo")}
          value={unit.bench === true}
          onChange={(isBenched) => editUnit(seat, (it) => (it.bench = isBenched || undefined))}
        />
      </div>
      {preset && <Caveats entry={preset} />}
      <Stats
        seat={seat}
        stats={catalog.stats.filter((stat) => fold(`${stat.name} ${stat.id}`).includes(fold(search)))}
      />
    </Dialog>
  );
}
