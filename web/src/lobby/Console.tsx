import { useState } from "preact/hooks";
import { say, t } from "../language";
import { Button, Dialog } from "../ui";
import { command } from "./connection";
import { Log } from "./parts";
import { submitted } from "./Porch";
import { printed, show } from "./state";

export function Console() {
  const [line, setLine] = useState("");
  const [back, setBack] = useState(0);
  const history = printed.value.flatMap(({ kind, words }) => (kind === "typed" ? say(words) : []));
  const run = () => {
    if (!line.trim()) return;
    command(line);
    setLine("");
    setBack(0);
  };
  const recall = (event: KeyboardEvent) => {
    const to = { ArrowUp: back + 1, ArrowDown: back - 1 }[event.key];
    if (to === undefined || to < 0 || to > history.length) return;
    event.preventDefault();
    setBack(to);
    setLine(to ? history.at(-to)! : "");
  };
  return (
    <div class="console">
      <Dialog title={t("Host's console", "Consola del anfitrión")} onClose={() => show(undefined)}>
        <Log label={t("Answers", "Respuestas")} newest={printed.value.at(-1)}>
          <p class="typed">
            {t("/help lists the commands. Esc closes this.", "/help muestra las órdenes. Esc cierra la consola.")}
          </p>
          {printed.value.map(({ key, kind, words }) => (
            <p key={key} class={kind}>
              {kind === "typed" && "> "}
              {say(words)}
            </p>
          ))}
        </Log>
        <form class="composer" onSubmit={submitted(run)}>
          <input
            autofocus
            class="input"
            aria-label={t("Command", "Orden")}
            placeholder="/help"
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            maxLength={200}
            value={line}
            onInput={(event) => setLine(event.currentTarget.value)}
            onKeyDown={recall}
          />
          <Button type="submit" icon="send" label={t("Run", "Ejecutar")} />
        </form>
      </Dialog>
    </div>
  );
}
