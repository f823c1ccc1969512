import { useState } from "preact/hooks";
import { useAnswer } from "../api";
import { getRefusals, type Card, type Group } from "../api/builder";
import { say, t } from "../language";
import { allUnits, heldIn, slotId, unitName, valueOf, type Held } from "../scenario";
import { Button, Dialog, Emblem, ProblemNote, sentence } from "../ui";
import { CardEditor } from "./CardEditor";
import { CardOffers } from "./CardOffer";
import { changeSlots, editSlots, moveSlot, ownCard, putCard, setSlotValue, type Seat } from "./edits";
import { Caveats } from "./Picker";
import { problemOfUnit } from "./problems";
import { SettingField } from "./SettingField";

interface Props {
  seat: Seat;
  group: Group;
  /** Among the group's slots. One past the last is an empty slot. */
  position: number;
  onMove: (position: number) => void;
  onClose: () => void;
}

export function CardPicker(props: Props) {
  const { seat, group, position, onClose } = props;
  const { scenario, catalog, unit } = seat;
  const [edited, setEdited] = useState<Card>();
  const all = heldIn(unit, group, catalog);
  const held = all[position];
  const isOwn = (card: Card) => Number(!!ownCard(scenario, card));
  const peers = catalog.cards
    .filter((card) => card.group === group.id)
    .toSorted((one, other) => isOwn(other) - isOwn(one));
  const path = `unit.${unit.id}.${group.id}.${position + 1}`;
  const refusals = useAnswer(
    (calling) =>
      getRefusals(
        scenario,
        path,
        peers.map((card) => card.id),
        calling,
      ),
    [scenario, path],
  ).answer;
  /** A card that may not be held twice changes places with this slot's instead. */
  const twin = (card: Card) => held && refusals?.[card.id] && all.find((it) => it !== held && it.card === card);
  const pick = (card: Card) => {
    const other = twin(card);
    editSlots(seat, group, (slots) =>
      held && other
        ? ([slots[held.index], slots[other.index]] = [other.slot, held.slot])
        : putCard(slots, held?.index, card.id),
    );
    onClose();
  };
  const refusal = (card: Card) => {
    const reason = refusals?.[card.id];
    return reason && !twin(card) ? say(reason).replace(`\`${unit.id}\``, () => unitName(unit, catalog)) : undefined;
  };
  return (
    <Dialog wide title={`${sentence(group.name)} · ${unitName(unit, catalog)}`} onClose={onClose}>
      {held && <InSlot {...props} all={all} held={held} />}
      <CardOffers
        {...{ scenario, catalog, peers }}
        offer={(card) => ({
          chosen: card === held?.card,
          refusal: refusal(card),
          onPick: () => pick(card),
          action: (
            <Button
              kind="quiet"
              size="small"
              icon="edit"
              label={t(`Edit or copy ${card.name}`, `Editar o copiar ${card.name}`)}
              onClick={() => setEdited(card)}
            />
          ),
        })}
      />
      <Caveats entry={group} />
      {edited && (
        <CardEditor
          {...{ scenario, catalog }}
          card={edited}
          onClose={() => setEdited(undefined)}
          onCopy={(draft, id) => {
            const holder = allUnits(draft).find((it) => it.id === unit.id);
            if (holder) changeSlots(holder, group, catalog, (slots) => putCard(slots, held?.index, id));
            onClose();
          }}
        />
      )}
    </Dialog>
  );
}

/** What the slot holds now: its own values, and its place among the others. */
function InSlot({ seat, group, position, onMove, onClose, all, held }: Props & { all: Held[]; held: Held }) {
  const { slot, card, index } = held;
  const step = (by: -1 | 1, label: string) => {
    const to = all[position + by];
    const move = () => {
      if (to) editSlots(seat, group, (slots) => moveSlot(slots, index, to.index));
      onMove(position + by);
    };
    return all.length > 1 && <Button icon={by < 0 ? "left" : "right"} label={label} disabled={!to} onClick={move} />;
  };
  const empty = () => {
    editSlots(seat, group, (slots) => slots.splice(index, 1));
    onClose();
  };
  const values = card?.values.filter((value) => group.values.includes(value.id)) ?? [];
  return (
    <>
      <div class="in-slot">
        <div class="in-slot-card">
          <Emblem seed={slotId(slot)} size={48} />
          <div>
            <p class="eyebrow">{t(`In slot ${position + 1}`, `En el hueco ${position + 1}`)}</p>
            <h3>{card?.name ?? slotId(slot)}</h3>
          </div>
        </div>
        {values.map((setting) => {
          const usual = card && valueOf(card, setting, seat.scenario);
          return (
            <SettingField
              key={setting.id}
              {...{ setting, usual }}
              catalog={seat.catalog}
              value={(typeof slot === "object" ? slot[setting.id] : undefined) ?? usual}
              onChange={(value) =>
                editSlots(seat, group, (slots) => setSlotValue(slots, index, setting.id, value, usual))
              }
            />
          );
        })}
        <div class="row">
          {step(-1, t("Move earlier", "Mover antes"))}
          {step(1, t("Move later", "Mover después"))}
          <Button icon="trash" label={t("Empty the slot", "Vaciar el hueco")} onClick={empty} />
        </div>
      </div>
      <ProblemNote problem={problemOfUnit(seat, group.list, index)} />
    </>
  );
}
