import { useEffect, useRef } from "preact/hooks";
import type { FightState } from "../../api/domsters";
import { format, t } from "../../language";
import { Badge, Button, Icon, ProblemNote } from "../../ui";
import { Experience, Tile } from "../Creature";
import { opened } from "../Details";
import { book, level, link, mastery, nameIn, refresh } from "../game";
import { ClaimAll } from "../Missions";
import { Picture } from "../Picture";
import { Coins, Trinket } from "../trinkets";

export function Spoils({ state, onRetry }: { state: FightState; onRetry: () => void }) {
  const { spoils, unsettled, is_wild } = state;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus();
    void refresh();
  }, [!spoils]);
  if (!spoils) {
    return (
      <ProblemNote title={t("The fight has not been counted", "El combate no se ha contado")} problem={unsettled}>
        <Button size="small" icon="refresh" onClick={onRetry}>
          {t("Try again", "Reintentar")}
        </Button>
      </ProblemNote>
    );
  }
  const { verdict, captured, coins, prize, stone } = spoils;
  const title = {
    won: t("You win!", "¡Has ganado!"),
    captured: t("Captured!", "¡Capturada!"),
    lost: t("You lose. Your creatures recover.", "Has perdido. Tus criaturas se recuperan."),
    drawn: t("A draw", "Empate"),
  };
  const used = Object.entries(spoils.used).map(([id, count]) => `${nameIn(book().items, id)} ×${count}`);
  return (
    <section class={`card spoils ${verdict}`}>
      <h2 ref={heading} tabIndex={-1}>
        {title[verdict]}
      </h2>
      <div class="haul">
        {captured && <Tile card={captured} tag={t("New", "Nueva")} onPick={() => (opened.value = captured)} />}
        <ul class="plain stack tight">
          {spoils.team.map(({ card, exp, level_before }) => (
            <li key={card.id} class="growth">
              <Picture of={card} />
              <div>
                <p class="row">
                  <b>{card.name}</b> {exp > 0 && `+${format.number(exp)} EXP`}
                  {card.level > level_before && (
                    <Badge tone="good">{`${level(level_before)} → ${level(card.level)}`}</Badge>
                  )}
                </p>
                <Experience card={card} />
              </div>
            </li>
          ))}
          <li class="row loot">
            {coins > 0 && (
              <b>
                +<Coins count={coins} />
              </b>
            )}
            {prize > 0 && <Badge tone="accent">{t("With today's prize", "Con el premio de hoy")}</Badge>}
            {stone && [<Trinket ware={{ id: stone, kind: "stone" }} size={24} />, nameIn(book().stones, stone)]}
            {spoils.mastery.level > spoils.mastery_before.level && (
              <Badge tone="good">↑ {mastery(spoils.mastery.level)}</Badge>
            )}
          </li>
          {used.length > 0 && <li class="small muted">{`${t("Used", "Gastado")}: ${used.join(", ")}`}</li>}
        </ul>
      </div>
      <div class="row">
        <a class="button primary" href={link(is_wild ? "explore" : "arenas")}>
          <Icon name="swords" />
          {t("Next fight", "Siguiente combate")}
        </a>
        <ClaimAll />
      </div>
    </section>
  );
}
