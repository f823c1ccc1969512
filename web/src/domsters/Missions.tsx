import * as api from "../api/domsters";
import { format, say, t } from "../language";
import { Bar, Button, Card, Icon, Loading, ProblemNote, toast } from "../ui";
import { book, mastery, nameIn, player, useFresh, useTask } from "./game";
import { Coins, Trinket } from "./trinkets";

export function Missions() {
  const { answer: all, problem } = useFresh((calling) => api.missions(undefined, calling));
  if (!all) return problem ? <ProblemNote problem={problem} /> : <Loading />;
  const rank = (it: api.Mission) => (it.is_claimable ? 0 : it.is_claimed ? 3 : it.is_locked ? 2 : 1);
  const those = (daily: boolean) => all.filter((it) => it.daily === daily).toSorted((a, b) => rank(a) - rank(b));
  return (
    <div class="halves tops">
      <Card title={t("Your journey", "Tu aventura")} actions={<ClaimAll />}>
        <MissionList missions={those(false)} />
      </Card>
      <Card title={t("Today", "Hoy")}>
        <MissionList missions={those(true)} />
        <p class="small muted">{t("These start again at 00:00 UTC.", "Estas vuelven a empezar a las 00:00 UTC.")}</p>
      </Card>
    </div>
  );
}

async function claim(mission?: string) {
  const claims = await api.claim({ mission });
  const coins = format.number(claims.reduce((all, it) => all + it.coins, 0));
  const stones = claims.flatMap(({ stone }) => (stone ? nameIn(book().stones, stone) : []));
  toast(`+${format.list([t(`${coins} coins`, `${coins} monedas`), ...stones])}`);
}

export function ClaimAll() {
  const task = useTask();
  const { length } = player().rewards;
  return (
    <>
      {length > 0 && (
        <Button icon="target" onClick={() => task.change(claim)}>
          {t(`Claim rewards (${length})`, `Cobrar recompensas (${length})`)}
        </Button>
      )}
      <ProblemNote problem={task.problem} />
    </>
  );
}

export function MissionList({ missions }: { missions: api.Mission[] }) {
  return (
    <ul class="missions plain">
      {missions.map((mission) => (
        <Row key={mission.id} {...mission} />
      ))}
    </ul>
  );
}

function Row(mission: api.Mission) {
  const { id, progress, goal, coins, stone, is_claimable, is_claimed, is_locked } = mission;
  const [task, name] = [useTask(), say(mission.name)];
  return (
    <li class={is_claimed || is_locked ? "muted" : undefined}>
      <div class="stack tight">
        <b>{name}</b>
        <Bar label={name} value={progress} max={goal} thickness={5} color={is_claimed ? "var(--good)" : undefined} />
      </div>
      <span class="prize" data-rarity={stone} title={stone ? nameIn(book().rarities, stone) : undefined}>
        {stone && <Trinket ware={{ id: "", kind: "stone" }} size={20} />}
        {stone && <span class="unseen">{t("A stone, and", "Una piedra y")}</span>}
        <Coins count={coins} />
      </span>
      {is_claimable ? (
        <Button kind="primary" size="small" onClick={() => task.change(() => claim(id))}>
          {t("Claim", "Cobrar")} <span class="unseen">{name}</span>
        </Button>
      ) : (
        <span class="small muted state">
          {(is_claimed || is_locked) && <Icon name={is_claimed ? "check" : "lock"} size={14} />}
          {is_claimed ? t("Claimed", "Cobrada") : is_locked ? mastery(mission.mastery) : `${progress}/${goal}`}
        </span>
      )}
      <ProblemNote problem={task.problem} />
    </li>
  );
}
