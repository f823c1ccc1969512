// What the odds leave out, and what they rest on.

import type { Assumed, Report } from "../api/types/report";
import { t } from "../language";
import { Badge, Card } from "../ui";
import { unitName } from "./sides";

function guesses({ values, notes }: Assumed) {
  const told = values.map(({ id, name, value }) =>
    value === null ? name : id === "default" ? value : `${name} = ${value}`,
  );
  return [...told, ...notes].join("; ");
}

type Props = Pick<Report, "assumed" | "unmodelled"> & Partial<Pick<Report, "idle" | "units">>;

export function Caveats({ assumed, unmodelled, units = [], idle: unused = [] }: Props) {
  const idle = units.flatMap((unit) => {
    const names = unused.filter((it) => it.unit === unit.id).map(({ name }) => name);
    return names.length ? { name: unitName({ units }, unit), note: names.join(", ") } : [];
  });
  const lists = [
    { title: t("Not simulated", "Sin simular"), items: unmodelled, isOpen: true },
    { title: t("Never cast or fired", "Nunca se usó ni se activó"), items: idle, isOpen: true },
    {
      title: t("Assumed: guesses in the rules", "Supuesto: conjeturas de las reglas"),
      items: assumed.map((it) => ({ name: it.name, note: guesses(it) })),
      isOpen: false,
    },
  ].filter(({ items }) => items.length);
  if (!lists.length) return null;
  return (
    <Card title={t("What these odds rest on", "En qué se basan estas probabilidades")} class="caveats">
      {lists.map(({ title, items, isOpen }) => (
        <details key={title} open={isOpen}>
          <summary>
            {title} <Badge tone="warn">{items.length}</Badge>
          </summary>
          <dl class="columns small">
            {items.map(({ name, note }) => (
              <div>
                <dt>{name}</dt>
                <dd class="muted">{note}</dd>
              </div>
            ))}
          </dl>
        </details>
      ))}
    </Card>
  );
}
