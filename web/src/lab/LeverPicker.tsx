import { t } from "../language";
import { Field, Select } from "../ui";
import type { Lever, Owner } from "./levers";

interface Props {
  levers: Lever[];
  lever: Lever;
  onChange: (lever: Lever) => void;
}

/** Whose it is, and then which of theirs. */
export function LeverPicker({ levers, lever, onChange }: Props) {
  const kinds: Record<Owner["kind"], string> = {
    unit: t("Units", "Unidades"),
    option: t("Options", "Opciones"),
    ability: t("Abilities", "Habilidades"),
    equipment: t("Equipment", "Equipo"),
    status: t("Statuses", "Estados"),
    rule: t("The game's numbers", "Números del juego"),
  };
  const owners = [...new Map(levers.map(({ owner }) => [owner.id, owner])).values()];
  const of = (owner: string) => levers.filter((it) => it.owner.id === owner);
  const pick = (next: Lever | undefined) => next && onChange(next);
  const pickOwner = (id: string) => pick(of(id).find((it) => it.name === lever.name) ?? of(id)[0]);
  const section = ([kind, label]: [string, string]) => {
    const listed = owners.filter((owner) => owner.kind === kind);
    const options = listed.map(({ id, name }) => (
      <option key={id} value={id}>
        {name}
      </option>
    ));
    return listed.length > 0 && <optgroup label={label}>{options}</optgroup>;
  };
  return (
    <div class="lab-fields">
      <Field label={t("Whose", "De quién")}>
        {(control) => (
          <select {...control} value={lever.owner.id} onChange={(event) => pickOwner(event.currentTarget.value)}>
            {Object.entries(kinds).map(section)}
          </select>
        )}
      </Field>
      <Select
        label={t("What", "Qué")}
        value={lever.path}
        options={of(lever.owner.id).map(({ path, name }) => ({ id: path, name }))}
        onChange={(path) => pick(levers.find((it) => it.path === path))}
      />
    </div>
  );
}
