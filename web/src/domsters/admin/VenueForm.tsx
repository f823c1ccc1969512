import type { Rival, Venue, VenueKind } from "../../api/domsters";
import { fold, language, t, type Words } from "../../language";
import { Button, Field, NumberField, Select, TextField, Toggle } from "../../ui";
import { book, optionsOf, player } from "../game";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const PERK_SLOTS = [0, 1, 2, 3];

/** 2024 began on a Monday. */
const weekday = (index: number) =>
  new Date(2024, 0, index + 1).toLocaleDateString(language.value, { weekday: "short" });

const blankRival = (): Rival => ({
  name: "Rival",
  type: book().types[0]!.id,
  rarity: book().rarities[0]!.id,
  variant: null,
  level: null,
  generation: 0,
  perks: [],
});

export const blankVenue = (): Venue => ({
  id: "",
  name: { en: "", es: "" },
  description: null,
  mastery: 1,
  coins: 100,
  foes: [blankRival()],
  from: null,
  until: null,
  weekdays: [],
});

/** An id that is left empty comes from the name, and a name from the other language's or the id. */
export function completed(venue: Venue): Venue {
  const { en, es } = venue.name;
  const id = venue.id || (fold(en || es).match(/[a-z0-9]+/g) ?? []).join("_");
  return { ...venue, id, name: { en: en || es || id, es: es || en || id } };
}

/** The second language follows the first until it is written apart. */
function Bilingual({ label, words, onChange }: { label: string; words: Words; onChange: (words: Words) => void }) {
  const field = (own: keyof Words, other: keyof Words, name: string) => (
    <TextField
      label={`${label} (${name})`}
      value={words[own]}
      onChange={(text) =>
        onChange({
          ...words,
          [own]: text,
          ...(own === language.value && words[other] === words[own] && { [other]: text }),
        })
      }
    />
  );
  return (
    <div class="halves">
      {field("en", "es", t("English", "inglés"))}
      {field("es", "en", t("Spanish", "español"))}
    </div>
  );
}

export function VenueForm({ kind, venue, onChange }: { kind: VenueKind; venue: Venue; onChange: (it: Venue) => void }) {
  const set = (part: Partial<Venue>) => onChange({ ...venue, ...part });
  const { foes, weekdays, from, until } = venue;
  const isBackwards = from && until && until < from;
  const day = (key: "from" | "until", label: string) => (
    <Field
      label={label}
      error={key === "until" && isBackwards ? t("It is before the first day", "Es anterior al primer día") : undefined}
    >
      {(control) => (
        <input
          {...control}
          type="date"
          value={venue[key] ?? ""}
          onChange={(event) => set({ [key]: event.currentTarget.value || null })}
        />
      )}
    </Field>
  );
  const flip = (day: string) => set({ weekdays: WEEKDAYS.filter((it) => weekdays.includes(it) !== (it === day)) });
  return (
    <>
      <Bilingual label={t("Name", "Nombre")} words={venue.name} onChange={(name) => set({ name })} />
      <Bilingual
        label={t("Description", "Descripción")}
        words={venue.description ?? { en: "", es: "" }}
        onChange={(words) => set({ description: words.en || words.es ? words : null })}
      />
      <div class="fields">
        <TextField label="Id" placeholder={completed(venue).id} value={venue.id} onChange={(id) => set({ id })} />
        <NumberField
          label={t("Mastery needed", "Maestría necesaria")}
          whole
          min={1}
          value={venue.mastery}
          onChange={(mastery) => set({ mastery })}
        />
        <NumberField
          label={t("Daily prize", "Premio diario")}
          whole
          min={0}
          value={venue.coins}
          onChange={(coins) => set({ coins })}
        />
        <Select
          label={t("Combat mode", "Modo de combate")}
          value={`${foes.length}`}
          options={[
            { id: "1", name: "1v1" },
            { id: "2", name: kind === "boss" ? t("2v2, with an escort", "2v2, con escolta") : "2v2" },
          ]}
          onChange={(size) => set({ foes: [...foes, blankRival()].slice(0, Number(size)) })}
        />
        {kind === "event" && [
          day("from", t("First day (UTC)", "Primer día (UTC)")),
          day("until", t("Last day (UTC)", "Último día (UTC)")),
        ]}
      </div>
      {kind === "event" && (
        <fieldset class="row">
          <legend>{t("Only on", "Solo en")}</legend>
          {WEEKDAYS.map((day, index) => (
            <Button key={day} size="small" aria-pressed={weekdays.includes(day)} onClick={() => flip(day)}>
              {weekday(index)}
            </Button>
          ))}
        </fieldset>
      )}
      {foes.map((foe, place) => (
        <fieldset key={place} class="fields">
          <legend>
            {kind === "boss" && place ? t("Escort", "Escolta") : t(`Foe ${place + 1}`, `Rival ${place + 1}`)}
          </legend>
          <RivalFields rival={foe} set={(part) => set({ foes: foes.with(place, { ...foe, ...part }) })} />
        </fieldset>
      ))}
    </>
  );
}

function RivalFields({ rival, set }: { rival: Rival; set: (part: Partial<Rival>) => void }) {
  const { types, rarities, variants, perks, max_level, max_generation } = book();
  const own = player().team[0]?.level ?? 1;
  return (
    <>
      <TextField label={t("Name", "Nombre")} value={rival.name} onChange={(name) => set({ name })} />
      <Select
        label={t("Type", "Tipo")}
        value={rival.type}
        options={optionsOf(types)}
        onChange={(type) => set({ type })}
      />
      <Select
        label={t("Rarity", "Rareza")}
        value={rival.rarity}
        options={optionsOf(rarities)}
        onChange={(rarity) => set({ rarity })}
      />
      <Select
        label={t("Variant", "Variante")}
        value={rival.variant ?? ""}
        options={optionsOf(variants, t("None", "Ninguna"))}
        onChange={(id) => set({ variant: id || null })}
      />
      {PERK_SLOTS.map((slot) => (
        <Select
          key={slot}
          label={`Perk ${slot + 1}`}
          value={rival.perks[slot] ?? ""}
          disabled={slot > rival.perks.length}
          options={optionsOf(
            perks.filter(({ id }) => id === rival.perks[slot] || !rival.perks.includes(id)),
            t("None", "Ninguno"),
          )}
          onChange={(id) => set({ perks: rival.perks.toSpliced(slot, 1, id).filter(Boolean) })}
        />
      ))}
      <NumberField
        label={t("Generation", "Generación")}
        whole
        min={0}
        max={max_generation}
        value={rival.generation}
        onChange={(generation) => set({ generation })}
      />
      <Toggle
        label={t("Fixed level", "Nivel fijo")}
        value={rival.level !== null}
        onChange={(isFixed) => set({ level: isFixed ? own : null })}
      />
      {rival.level !== null && (
        <NumberField
          label={t("Level", "Nivel")}
          whole
          min={1}
          max={max_level}
          value={rival.level}
          onChange={(level) => set({ level })}
        />
      )}
    </>
  );
}
