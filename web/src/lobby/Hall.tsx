// Inside a lobby: the camp or a fight, with the chat beside it and the menus over it.

import "./hall.css";
import "./menus.css";
import { t } from "../language";
import { Button, lazy, type IconName } from "../ui";
import { Camp } from "./Camp";
import { Character } from "./Character";
import { Chat } from "./Chat";
import { leave, standing } from "./connection";
import { Console } from "./Console";
import { Dungeon } from "./fight/Dungeon";
import { useKeys } from "./keys";
import { Notices } from "./Notices";
import { Avatar, Experience, level, Refused } from "./parts";
import { fight, nameOf, panel, roster, sheet, show, welcome, type Panel } from "./state";
import { Who } from "./Who";

const Duel = lazy(async () => (await import("./challenge/Duel")).Duel);

export function Hall() {
  const { is_host: isHost } = welcome();
  const toggle = (id: Panel) => () => {
    // Any other dialog holds a choice that is half made.
    if (panel.peek() || !document.querySelector("dialog[open]")) show(panel.peek() === id ? undefined : id);
  };
  useKeys({ o: toggle("who"), c: toggle("sheet"), "'": isHost && toggle("console") }, true);
  const live = fight.value;
  const Fight = live?.kind === "challenge" ? Duel : Dungeon;
  return (
    <>
      <Top />
      <div class="notices stack tight">
        <Notices />
        {!panel.value && <Refused />}
      </div>
      <div class="hall" inert={standing.value !== "inside"}>
        {live ? <Fight key={live} live={live} /> : <Camp />}
        <Chat />
      </div>
      {panel.value === "who" && <Who />}
      {panel.value === "sheet" && <Character />}
      {panel.value === "console" && isHost && <Console />}
    </>
  );
}

function Top() {
  const { id, is_host: isHost, limits } = welcome();
  const { attribute_points: attributes, skill_points: skills } = sheet();
  const points = attributes.left + skills.left;
  const menu = (opens: Panel, key: string, icon: IconName, name: string, note?: string, isNews?: boolean) => (
    <Button icon={icon} aria-keyshortcuts={key} onClick={() => show(opens)}>
      <span class="name">{name}</span>
      {note && <small class={isNews ? "news" : "muted"}>{note}</small>}
      <kbd aria-hidden="true">{key}</kbd>
    </Button>
  );
  return (
    <div class={fight.value ? "top fighting" : "top"}>
      <div class="self">
        <Avatar name={nameOf(id)} size={52} />
        <div class="grow">
          <h1>
            <bdi>{nameOf(id)}</bdi> <small>{level(sheet().level)}</small>
          </h1>
          <Experience />
        </div>
      </div>
      <div class="menus">
        {menu("sheet", "C", "shield", t("Character", "Personaje"), points ? `+${points}` : undefined, true)}
        {menu("who", "O", "people", t("Who", "Quién"), `${roster().players.length}/${limits.players}`)}
        {isHost && menu("console", "'", "terminal", t("Console", "Consola"))}
        {!fight.value && (
          <Button kind="quiet" icon="door" label={t("Leave the lobby", "Salir de la sala")} onClick={leave} />
        )}
      </div>
    </div>
  );
}
