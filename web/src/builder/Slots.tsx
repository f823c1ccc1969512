import { useRef, useState } from "preact/hooks";
import type { Group } from "../api/builder";
import { t } from "../language";
import { heldIn, slotId, spell, valueOf, type Held } from "../scenario";
import { Emblem, Icon, sentence } from "../ui";
import { CardPicker } from "./CardPicker";
import { editSlots, moveSlot, type Seat } from "./edits";
import { problemOfUnit } from "./problems";

/** One group of a unit's slots. Those that are filled come first, and can be dragged into another order. */
export function Slots({ seat, group }: { seat: Seat; group: Group }) {
  const [open, setOpen] = useState<number>();
  const dragged = useRef<number | undefined>(undefined);
  const held = heldIn(seat.unit, group, seat.catalog);
  const hasRoom = group.count === null || held.length < group.count;
  const drop = (to: number) => {
    const from = dragged.current;
    if (from !== undefined) editSlots(seat, group, (slots) => moveSlot(slots, from, to));
  };
  const filled = (it: Held, position: number) => (
    <button
      type="button"
      class={problemOfUnit(seat, group.list, it.index) ? "slot faulty" : "slot"}
      title={it.card?.description ?? undefined}
      draggable
      onClick={() => setOpen(position)}
      onDragStart={() => (dragged.current = it.index)}
      onDragEnd={() => (dragged.current = undefined)}
      onDragOver={(event) => dragged.current !== undefined && event.preventDefault()}
      onDrop={() => drop(it.index)}
    >
      <Filled seat={seat} group={group} held={it} />
    </button>
  );
  const empty = (
    <button type="button" class="slot vacant" onClick={() => setOpen(held.length)}>
      <Icon name="plus" />
      {t("Add", "Añadir")}
    </button>
  );
  return (
    <div class="stack tight" role="group" aria-label={sentence(group.name)}>
      <h3 class="eyebrow">
        {group.name} {group.count !== null && group.count > 1 && `${held.length}/${group.count}`}
      </h3>
      <ul class="plain slots">
        {[...held.map(filled), ...(hasRoom ? [empty] : [])].map((button, position) => (
          <li key={position}>{button}</li>
        ))}
      </ul>
      {open !== undefined && (
        <CardPicker
          seat={seat}
          group={group}
          position={Math.min(open, held.length)}
          onMove={setOpen}
          onClose={() => setOpen(undefined)}
        />
      )}
    </div>
  );
}

function Filled({
  seat: { scenario, catalog },
  group,
  held: { slot, card },
}: {
  seat: Seat;
  group: Group;
  held: Held;
}) {
  const own = typeof slot === "string" ? undefined : slot;
  const values = card?.values.filter((value) => group.values.includes(value.id)) ?? [];
  const detail = values.flatMap((it) => {
    const value = own?.[it.id] ?? (card && valueOf(card, it, scenario));
    // A 0 that nobody chose says that the card has none of it.
    return value === 0 && it.value === 0 ? [] : `${sentence(it.name)} ${spell(value, it, catalog)}`;
  });
  return (
    <>
      <Emblem seed={slotId(slot)} size={34} />
      <span class="grow">
        <span class="slot-name">{card?.name ?? slotId(slot)}</span>
        {detail.length > 0 && <span class="slot-detail">{detail.join(" · ")}</span>}
      </span>
      {card?.unmodelled && (
        <span class="warn" title={card.unmodelled}>
          <Icon name="warning" size={16} />
          <span class="unseen">{t("not all of it is simulated", "no se simula por completo")}</span>
        </span>
      )}
    </>
  );
}
