import { useState } from "preact/hooks";
import * as api from "../api/domsters";
import { format, say, t } from "../language";
import { Button, Icon, Loading, ProblemNote, Tabs, toast } from "../ui";
import { Rarity } from "./Creature";
import { mastery, player, useFresh, useTask } from "./game";
import { Coins, Trinket } from "./trinkets";

export function Shop() {
  const { answer: shop, problem } = useFresh((calling) => api.shop(undefined, calling));
  const [kind, setKind] = useState<api.WareKind>("item");
  const tabs = [
    { id: "item", name: t("Items", "Objetos") },
    { id: "stone", name: t("Fusion stones", "Piedras de fusión") },
    { id: "scroll", name: t("Scrolls", "Pergaminos") },
  ] as const;
  return (
    <Tabs label={t("Shop", "Tienda")} tabs={tabs} value={kind} onChange={setKind}>
      <ProblemNote problem={problem} />
      {!shop && !problem && <Loading />}
      <div class="finds">{shop?.wares.map((ware) => ware.kind === kind && <Offer key={ware.id} ware={ware} />)}</div>
    </Tabs>
  );
}

function Offer({ ware }: { ware: api.Ware }) {
  const task = useTask();
  const [name, price, owned] = [say(ware.name), ware.coins ?? 0, format.number(ware.owned)];
  const buy = async () => {
    await api.buy({ ware: ware.id, count: 1 });
    toast(t(`Bought: ${name}`, `Has comprado: ${name}`));
  };
  return (
    <article class="card ware" data-rarity={ware.rarity}>
      <div class="about grow">
        <Trinket ware={ware} size={52} />
        <div>
          <h2>{name}</h2>
          <p class="small muted">{ware.description && say(ware.description)}</p>
        </div>
      </div>
      <div class="row">
        {ware.rarity && <Rarity id={ware.rarity} />}
        <span class="small muted grow">{ware.owned > 0 && t(`You have ${owned}`, `Tienes ${owned}`)}</span>
        {ware.mastery > player().mastery.level ? (
          <p class="locked">
            <Icon name="lock" size={16} />
            {mastery(ware.mastery)} · <Coins count={price} />
          </p>
        ) : (
          <Button kind={price > player().coins ? undefined : "primary"} onClick={() => task.change(buy)}>
            {t("Buy", "Comprar")} <span class="unseen">{name}</span> <Coins count={price} />
          </Button>
        )}
      </div>
      <ProblemNote problem={task.problem} />
    </article>
  );
}
