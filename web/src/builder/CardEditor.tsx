import { useState } from "preact/hooks";
import type { Draft } from "../api";
import type { Card, Setting } from "../api/builder";
import { t } from "../language";
import { edit, valueOf, type Current } from "../scenario";
import { Button, Dialog, Prose, TextField } from "../ui";
import { copyCard, deleteCard, ownCard, setCardValues } from "./edits";
import { Caveats } from "./Picker";
import { assumedHint, SettingField } from "./SettingField";

interface Props extends Current {
  card: Card;
  /** Called inside `edit`, with the new card's id. Without it, the card cannot be copied. */
  onCopy?: (scenario: Draft, id: string) => void;
  onClose: () => void;
}

/** A card's numbers, to change for this scenario or to make a new card from. */
export function CardEditor({ scenario, catalog, card, onCopy, onClose }: Props) {
  const [values, setValues] = useState(
    Object.fromEntries(card.values.map((it) => [it.id, valueOf(card, it, scenario)])),
  );
  const [name, setName] = useState(t(`My ${card.name}`, `Mi ${card.name}`));
  const finish = (change: (draft: Draft) => void) => () => {
    edit(change);
    onClose();
  };
  const copy = finish((draft) => {
    const key = copyCard(draft, card, name.trim(), catalog);
    setCardValues(draft, key, card, values);
    onCopy?.(draft, key.id);
  });
  // Numbers come first, with the card's own before those that it inherits.
  const rank = ({ value }: Setting) => (typeof value === "boolean" ? 2 : typeof value === "string" ? 1 : 0);
  const settings = card.values.toReversed().toSorted((one, other) => rank(one) - rank(other));
  const footer = (
    <>
      {onCopy && (
        <div class="row bottoms copying">
          <TextField
            class="grow"
            label={t("As a new card", "Como carta nueva")}
            maxLength={60}
            value={name}
            onChange={setName}
          />
          <Button kind="primary" icon="copy" disabled={!name.trim()} onClick={copy}>
            {t("Make the card", "Crear la carta")}
          </Button>
        </div>
      )}
      {ownCard(scenario, card) ? (
        <Button kind="danger" icon="trash" onClick={finish((draft) => deleteCard(draft, card))}>
          {t("Delete", "Borrar")}
        </Button>
      ) : (
        <Button kind="quiet" icon="undo" onClick={finish((draft) => setCardValues(draft, card, card, {}))}>
          {t("Reset", "Restablecer")}
        </Button>
      )}
      <Button
        kind={onCopy ? undefined : "primary"}
        onClick={finish((draft) => setCardValues(draft, card, card, values))}
      >
        {t("Change it for everyone", "Cambiarla para todos")}
      </Button>
    </>
  );
  return (
    <Dialog title={card.name} onClose={onClose} footer={footer}>
      {card.description && (
        <p>
          <Prose words={card.description} />
        </p>
      )}
      <Caveats entry={card} />
      <div class="settings">
        {settings.map((setting) => (
          <SettingField
            key={setting.id}
            {...{ setting, catalog }}
            value={values[setting.id]}
            usual={setting.value}
            hint={[assumedHint(setting), setting.description].filter(Boolean).join(". ") || undefined}
            onChange={(value) => setValues((old) => ({ ...old, [setting.id]: value }))}
          />
        ))}
      </div>
    </Dialog>
  );
}
