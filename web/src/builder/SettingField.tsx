import type { Given } from "../api";
import type { Catalog, Setting } from "../api/builder";
import { t } from "../language";
import { NumberField, Select, sentence, Toggle } from "../ui";

interface Props {
  setting: Setting;
  catalog: Catalog;
  value: Given | undefined;
  /** What the preset or the rules give. Anything else is marked as changed. */
  usual: Given | undefined;
  onChange: (value: Given) => void;
  hint?: string;
  error?: string;
}

/** The right control for an option, a stat or a card's value. */
export function SettingField({ setting, catalog, value, usual, onChange, hint, error }: Props) {
  const { name, min, max, whole, percent } = setting;
  const isChanged = JSON.stringify(value) !== JSON.stringify(usual);
  const shared = { label: sentence(name), hint, error, class: isChanged ? "changed" : undefined };
  const choices = catalog.choices[setting.choices ?? ""];
  if (choices) {
    const options = choices.some((it) => it.id === value)
      ? choices
      : [{ id: String(value), name: String(value) }, ...choices];
    return <Select {...shared} options={options} value={String(value)} onChange={onChange} />;
  }
  if (typeof setting.value === "boolean")
    return <Toggle {...shared} class={`wide ${shared.class ?? ""}`} value={value === true} onChange={onChange} />;
  if (!Array.isArray(value)) {
    return <NumberField {...shared} {...{ min, max, whole, percent }} value={Number(value)} onChange={onChange} />;
  }
  return (
    <>
      {value.map((item, index) => (
        <NumberField
          key={index}
          {...shared}
          label={`${sentence(name)} ${index + 1}`}
          percent={percent}
          value={item}
          onChange={(next) => onChange(value.with(index, next))}
        />
      ))}
    </>
  );
}

export const assumedHint = (setting: Setting) => (setting.assumed ? t("Assumed", "Supuesto") : undefined);
