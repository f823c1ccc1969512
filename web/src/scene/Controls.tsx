import { format, t } from "../language";
import { Button, Select } from "../ui";
import { percent } from "./parts";
import { speed, SPEEDS, type Player } from "./player";

const clock = (at: number) => `${Math.floor(at / 60)}:${String(Math.floor(at % 60)).padStart(2, "0")}`;

export function Controls({ player }: { player: Player }) {
  const playing = player.playing.value;
  return (
    <div class="transport">
      <Button icon="previous" label={t("Step back", "Un paso atrás")} onClick={() => player.step(-1)} />
      <Button
        kind="primary"
        icon={playing ? "pause" : "play"}
        label={playing ? t("Pause", "Pausa") : t("Play", "Reproducir")}
        onClick={() => player.toggle()}
      />
      <Button icon="next" label={t("Step forward", "Un paso adelante")} onClick={() => player.step(1)} />
      <Slider player={player} />
      <Select
        label={t("Speed", "Velocidad")}
        hideLabel
        value={String(speed.value)}
        options={SPEEDS.map((rate) => ({ id: String(rate), name: `${format.number(rate)}×` }))}
        onChange={(rate) => (speed.value = Number(rate))}
      />
    </div>
  );
}

const NOTCHES = 1000;

function Slider({ player }: { player: Player }) {
  const [at, { length }, { round }] = [player.at.value, player.show, player.show.cueAt(player.at.value)];
  return (
    <div class="seek">
      <input
        type="range"
        max={NOTCHES}
        value={Math.round((at / length) * NOTCHES)}
        aria-label={t("Moment of the fight", "Momento del combate")}
        aria-valuetext={t(`Round ${round}`, `Ronda ${round}`)}
        style={{ "--played": percent(at / length) }}
        onInput={(event) => player.seek((event.currentTarget.valueAsNumber / NOTCHES) * length)}
      />
      <span class="small muted">
        {clock(at)} / {clock(length)}
      </span>
    </div>
  );
}

/** The keys that work anywhere in the scene. */
export function press(player: Player, event: KeyboardEvent) {
  const pace = (by: number) => (speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + by] ?? speed.value);
  const isOwn = (selector: string) => event.target instanceof Element && event.target.matches(selector);
  const act = {
    " ": () => player.toggle(),
    ArrowLeft: () => player.step(-1),
    ArrowRight: () => player.step(1),
    Home: () => player.stopAt(0),
    End: () => player.stopAt(player.show.length),
    "+": () => pace(1),
    "-": () => pace(-1),
  }[event.key];
  const isTaken = event.defaultPrevented || isOwn("select") || (event.key === " " && isOwn("button, [role=switch]"));
  if (!act || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
}
