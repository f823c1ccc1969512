// Choosing several things out of many.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { matches, Search } from "../builder/Picker";
import { format, t } from "../language";
import { Button, Dialog, type Option } from "../ui";
import { Opener } from "./Opener";

export interface Item extends Option {
  art?: ComponentChildren;
  detail?: string;
  /** A control that shows while it is ticked. */
  extra?: ComponentChildren;
}

interface Ticking {
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function Ticks({ items, chosen, onChange }: Ticking & { items: Item[] }) {
  const flip = (id: string) => onChange(chosen.includes(id) ? chosen.filter((it) => it !== id) : [...chosen, id]);
  return (
    <ul class="plain lab-ticks">
      {items.map(({ id, name, art, detail, extra }) => (
        <li key={id}>
          <label>
            <input type="checkbox" checked={chosen.includes(id)} onChange={() => flip(id)} />
            {art}
            <span class="grow">
              {name}
              {detail && <small class="muted">{detail}</small>}
            </span>
          </label>
          {chosen.includes(id) && extra}
        </li>
      ))}
    </ul>
  );
}

interface Props extends Ticking {
  label: string;
  /** What it means to choose nothing. */
  none: string;
  hint?: string;
  sections: { name: string; items: Item[] }[];
}

const MOST_NAMED = 2;

/** A field that says what is chosen, and opens the list. */
export function Checklist({ label, none, hint, sections, chosen, onChange }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  const [search, setSearch] = useState("");
  const all = sections.flatMap((section) => section.items);
  const names = all.filter((it) => chosen.includes(it.id)).map((it) => it.name);
  const counted = t(`${names.length} of ${all.length}`, `${names.length} de ${all.length}`);
  const close = () => (setIsOpen(false), setSearch(""));
  const section = ({ name, items }: Props["sections"][number]) => {
    const shown = items.filter((it) => matches(search, it.name, it.detail ?? null));
    const ids = shown.map((it) => it.id);
    const others = chosen.filter((id) => !ids.includes(id));
    const isFull = ids.every((id) => chosen.includes(id));
    const words = isFull ? t("None", "Ninguno") : t("All", "Todos");
    if (shown.length === 0) return null;
    return (
      <section key={name} class="stack tight">
        <div class="row ends">
          <h3 class="eyebrow">{name}</h3>
          <Button
            size="small"
            label={`${words}: ${name}`}
            onClick={() => onChange(isFull ? others : [...others, ...ids])}
          >
            {words}
          </Button>
        </div>
        <Ticks items={shown} {...{ chosen, onChange }} />
      </section>
    );
  };
  const footer = (
    <>
      <Button disabled={chosen.length === 0} onClick={() => (onChange([]), close())}>
        {none}
      </Button>
      <Button kind="primary" onClick={close}>
        {t("Done", "Listo")}
      </Button>
    </>
  );
  return (
    <>
      <Opener
        label={label}
        value={names.length > MOST_NAMED ? counted : format.list(names) || none}
        onOpen={() => setIsOpen(true)}
      />
      {isOpen && (
        <Dialog wide title={label} onClose={close} footer={footer}>
          {hint && <p class="muted">{hint}</p>}
          <Search value={search} onChange={setSearch} />
          {sections.map(section)}
        </Dialog>
      )}
    </>
  );
}
