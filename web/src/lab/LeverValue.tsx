import "../builder/builder.css";
import { useState } from "preact/hooks";
import { useAnswer, type Given } from "../api";
import { getRefusals } from "../api/builder";
import { cardMatches, CardOffer } from "../builder/CardOffer";
import { Offers, Search } from "../builder/Picker";
import { SettingField } from "../builder/SettingField";
import { say, t } from "../language";
import { Button, Dialog, Emblem, Select } from "../ui";
import { EMPTY, spellAs, titleOf, type Lever } from "./levers";
import { Opener } from "./Opener";
import type { Bench } from "./question";

interface Props {
  bench: Bench;
  lever: Lever;
  value: Given;
  onChange: (value: Given) => void;
}

/** The right control for what a lever is to become. */
export function LeverValue(props: Props) {
  const { bench, lever, value, onChange } = props;
  const [isPicking, setIsPicking] = useState(false);
  const now = spellAs(lever, lever.value, bench);
  const label = t(`Instead of ${now}`, `En lugar de ${now}`);
  if (!lever.options) {
    const setting = { ...lever.setting, name: typeof value === "boolean" ? lever.name : label };
    return <SettingField {...{ setting, value, onChange }} catalog={bench.catalog} usual={value} />;
  }
  if (!lever.group) return <Select {...{ label, onChange }} options={lever.options} value={String(value)} />;
  const chosen = value === lever.value ? t("Choose…", "Elegir…") : spellAs(lever, value, bench);
  return (
    <>
      <Opener
        label={label}
        value={chosen}
        art={value !== lever.value && value !== EMPTY && <Emblem seed={String(value)} size={22} />}
        onOpen={() => setIsPicking(true)}
      />
      {isPicking && <Cards {...props} onClose={() => setIsPicking(false)} />}
    </>
  );
}

function Cards({ bench, lever, value, onChange, onClose }: Props & { onClose: () => void }) {
  const { scenario, catalog } = bench;
  const [search, setSearch] = useState("");
  const peers = catalog.cards.filter((card) => card.group === lever.group?.id && card.id !== lever.value);
  const ids = peers.map((card) => card.id);
  const refusals = useAnswer(
    (calling) => getRefusals(scenario, lever.path, ids, calling),
    [scenario, lever.path],
  ).answer;
  const pick = (id: string) => () => (onChange(id), onClose());
  const empty = <Button onClick={pick(EMPTY)}>{t("Leave it empty", "Dejarlo vacío")}</Button>;
  return (
    <Dialog wide title={titleOf(lever)} onClose={onClose} footer={lever.value !== EMPTY && empty}>
      <Search value={search} onChange={setSearch} />
      <Offers>
        {peers
          .filter((card) => cardMatches(search, card))
          .map((card) => (
            <CardOffer
              key={card.id}
              {...{ scenario, catalog, card, peers }}
              chosen={card.id === value}
              refusal={say(refusals?.[card.id] ?? "") || undefined}
              onPick={pick(card.id)}
            />
          ))}
      </Offers>
    </Dialog>
  );
}
