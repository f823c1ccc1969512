// Between fights: the party by the fire, and the dungeons.

import type { CharacterDungeon } from "../api/lobby";
import { say, t } from "../language";
import { Button, Icon, Prose } from "../ui";
import { Campfire, Gate, Night } from "./art";
import { send } from "./connection";
import { Avatar, level } from "./parts";
import { isLeading, nameOf, party, playerOf, sheet, show, welcome } from "./state";

export function Camp() {
  return (
    <div class="stack">
      <Party />
      <h2>{t("Dungeons", "Mazmorras")}</h2>
      <div class="columns dungeons">
        {sheet().dungeons.map((dungeon) => (
          <Doorway key={dungeon.id} {...dungeon} />
        ))}
      </div>
    </div>
  );
}

function Party() {
  const own = party();
  const members = own?.members ?? [welcome().id];
  const seated = [...members, ...(own?.invited ?? [])];
  const seats = Array.from({ length: welcome().limits.party }, (_, place) => {
    const player = playerOf(seated[place] ?? -1);
    if (!player) return <Vacancy key={`vacancy ${place}`} />;
    const absence =
      place >= members.length
        ? t("Invited…", "Con invitación…")
        : player.is_online
          ? player.activity && say(player.activity.name)
          : t("Reconnecting…", "Reconectando…");
    return (
      <li key={player.id} class={absence ? "absent" : undefined}>
        {own?.leader === player.id && (
          <span class="leader" role="img" aria-label={t("Leader", "Líder")}>
            <Icon name="crown" size={22} />
          </span>
        )}
        <Avatar name={player.name} size="100%" />
        <b title={player.name}>{player.name}</b>
        <small>
          {absence ?? level(player.level)}
          {!absence && player.weapon && <span class="wields"> · {say(player.weapon)}</span>}
        </small>
      </li>
    );
  });
  return (
    <section class="camp outdoors" aria-label={t("Your party", "Tu grupo")}>
      <Night />
      <div class="row ends">
        <h2>{own ? t("Your party", "Tu grupo") : t("On your own", "Por tu cuenta")}</h2>
        {own && (
          <Button size="small" onClick={() => send({ type: "leave_party" })}>
            {t("Leave the party", "Dejar el grupo")}
          </Button>
        )}
      </div>
      <ul class="seats plain">{seats}</ul>
      <Campfire />
    </section>
  );
}

function Vacancy() {
  return (
    <li>
      <button type="button" class="vacant" disabled={!isLeading()} onClick={() => show("who")}>
        <span>
          <Icon name="plus" size={24} />
        </span>
        {isLeading() ? t("Invite", "Invitar") : t("Free", "Libre")}
      </button>
    </li>
  );
}

function Doorway({ id, name, description, encounters, obstacle }: CharacterDungeon) {
  const own = party();
  const leader = own && !isLeading() && nameOf(own.leader);
  const lock = obstacle ?? (leader && t(`${leader} chooses where to go`, `${leader} elige adónde ir`));
  const enter =
    own && own.members.length > 1 ? t("Enter together", "Entrar en grupo") : t("Enter alone", "Entrar a solas");
  return (
    <article class={obstacle ? "card doorway barred" : "card doorway"}>
      <Gate id={id} />
      <div class="row ends">
        <h3>{say(name)}</h3>
        <small class="muted">
          {encounters === 1
            ? t("1 encounter", "1 encuentro")
            : t(`${encounters} encounters`, `${encounters} encuentros`)}
        </small>
      </div>
      <p class="small muted grow">{description && say(description)}</p>
      {lock ? (
        <p class="lock small">
          <Icon name={obstacle ? "lock" : "crown"} size={16} />
          <span>{obstacle ? <Prose words={obstacle} /> : lock}</span>
        </p>
      ) : (
        <Button
          kind="primary"
          icon="swords"
          label={`${enter}: ${say(name)}`}
          onClick={() => send({ type: "start", dungeon: id })}
        >
          {enter}
        </Button>
      )}
    </article>
  );
}
