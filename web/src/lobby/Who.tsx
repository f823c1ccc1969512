// The Who menu: everyone in the lobby, by party.

import type { LobbyPlayer, LobbyRequest } from "../api/lobby";
import { say, t } from "../language";
import { Badge, Button, Dialog, Icon, type IconName } from "../ui";
import { Mute } from "./Chat";
import { send } from "./connection";
import { Invitations } from "./Notices";
import { Avatar, level, Refused } from "./parts";
import { isLeading, isMe, nameOf, party, playerOf, roster, show, welcome } from "./state";

export function Who() {
  const { players, parties } = roster();
  const { limits } = welcome();
  const own = party();
  const groups = [...(own ? [own] : []), ...parties.filter((it) => it !== own)].map((it) => ({
    key: it.id,
    name: `${it === own ? t("Your party", "Tu grupo") : t(`${nameOf(it.leader)}'s party`, `Grupo de ${nameOf(it.leader)}`)} · ${it.members.length}/${limits.party}`,
    players: it.members.flatMap((id) => playerOf(id) ?? []),
  }));
  const loose = { key: -1, name: t("In no party", "Sin grupo"), players: players.filter((it) => it.party === null) };
  const count = `${players.length}/${limits.players}`;
  return (
    <div class="who">
      <Dialog title={t(`Who is here · ${count}`, `Quién está · ${count}`)} onClose={() => show(undefined)}>
        <Invitations />
        <Refused />
        {[...groups, loose]
          .filter((group) => group.players.length)
          .map(({ key, name, players }) => (
            <section key={key} class="stack tight">
              <h3 class="eyebrow">{name}</h3>
              <ul class="plain items">
                {players.map((player) => (
                  <Row key={player.id} player={player} />
                ))}
              </ul>
            </section>
          ))}
        {players.length === 1 && (
          <p class="muted">
            {t(
              "Nobody else yet. Once friends join, invite them to a party here, or challenge them to a DOMsters fight.",
              "Aún no hay nadie más. Cuando entren tus amigos, invítalos aquí a un grupo o desafíalos a un combate de DOMsters.",
            )}
          </p>
        )}
      </Dialog>
    </div>
  );
}

function Row({ player }: { player: LobbyPlayer }) {
  const { id, name, weapon, activity } = player;
  const isInTerminal = player.is_host && !player.is_online && player.party === null && !activity;
  const facts = [
    `#${id}`,
    isInTerminal ? t("In the terminal", "En la terminal") : level(player.level),
    weapon && say(weapon),
  ];
  return (
    <li class="item">
      <Avatar name={name} size={40} />
      <div class="grow">
        <p class="row">
          <b>{name}</b>
          {roster().parties.some((it) => it.leader === id) && (
            <Badge tone="accent">
              <Icon name="crown" size={12} />
              {t("Leader", "Líder")}
            </Badge>
          )}
          {player.is_host && <Badge>{t("Host", "Anfitrión")}</Badge>}
          {!player.is_online && !isInTerminal && <Badge tone="bad">{t("Reconnecting…", "Reconectando…")}</Badge>}
          {activity && (
            <Badge tone="good">
              <Icon name="swords" size={12} />
              {say(activity.name)}
            </Badge>
          )}
        </p>
        <p class="small muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <Actions player={player} />
    </li>
  );
}

function Actions({ player }: { player: LobbyPlayer }) {
  const { id, name } = player;
  const own = party();
  const action = (words: string, request: LobbyRequest, icon?: IconName) => (
    <Button size="small" icon={icon} label={`${words}: ${name}`} onClick={() => send(request)}>
      {words}
    </Button>
  );
  if (isMe(id))
    // Leaving it now would cost the dungeon too.
    return own && !player.activity ? (
      <div class="row actions">{action(t("Leave the party", "Dejar el grupo"), { type: "leave_party" })}</div>
    ) : null;
  const isFree = (it?: LobbyPlayer) => !!it?.is_online && !it.activity;
  const hasCompany = roster().parties.some(({ members }) => members.includes(id) && members.length > 1);
  const hasRoom = (own?.members.length ?? 1) < welcome().limits.party;
  const challenge = (size: number) => (
    <Button
      size="small"
      label={t(`Challenge ${name} to DOMsters, ${size}v${size}`, `Desafiar a ${name} a DOMsters, ${size}v${size}`)}
      onClick={() => send({ type: "challenge", player: id, size })}
    >
      DOMsters {size}v{size}
    </Button>
  );
  return (
    <div class="row actions">
      {!isLeading() ? null : own?.members.includes(id) ? (
        <>
          {action(t("Make leader", "Nombrar líder"), { type: "promote", player: id })}
          {action(t("Remove", "Quitar"), { type: "dismiss", player: id })}
        </>
      ) : own?.invited.includes(id) ? (
        action(t("Withdraw the invitation", "Retirar la invitación"), { type: "dismiss", player: id })
      ) : (
        player.is_online &&
        !hasCompany &&
        hasRoom &&
        action(t("Invite", "Invitar"), { type: "invite", player: id }, "plus")
      )}
      {!roster().challenge && isFree(player) && isFree(playerOf(welcome().id)) && [challenge(1), challenge(2)]}
      <Mute player={player} />
    </div>
  );
}
