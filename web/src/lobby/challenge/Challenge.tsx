// A challenge that is being made ready. Picking a team is the way to accept it.

import { useEffect, useState } from "preact/hooks";
import type { LobbyChallenge } from "../../api/lobby";
import { t } from "../../language";
import { Button } from "../../ui";
import { send } from "../connection";
import { Notice } from "../Notices";
import { isMe, nameOf, show } from "../state";
import { Picker } from "./Picker";

export function Challenge({ from, to, size, ready }: LobbyChallenge) {
  const [isOwn, isReady] = [isMe(from), ready.some(isMe)];
  const [isPicking, setPicking] = useState(isOwn);
  useEffect(() => (isOwn ? show(undefined) : undefined), []);
  const [rival, mode] = [nameOf(isOwn ? to : from), `${size}v${size}`];
  const words = isReady
    ? t(
        `Waiting for ${rival} to pick a team for DOMsters, ${mode}`,
        `Esperando a que ${rival} elija equipo para DOMsters, ${mode}`,
      )
    : isOwn
      ? t(`You have challenged ${rival} to DOMsters, ${mode}`, `Has desafiado a ${rival} a DOMsters, ${mode}`)
      : t(`${rival} challenges you to DOMsters, ${mode}`, `${rival} te desafía a DOMsters, ${mode}`);
  return (
    <>
      <Notice icon="monster" tone="accent" words={words}>
        {!isReady && (
          <Button kind="primary" icon="swords" onClick={() => setPicking(true)}>
            {t("Pick a team", "Elegir equipo")}
          </Button>
        )}
        <Button onClick={() => send({ type: "decline_challenge" })}>
          {isOwn ? t("Call it off", "Cancelar") : t("Decline", "Rechazar")}
        </Button>
      </Notice>
      {isPicking && !isReady && <Picker size={size > 1 ? 2 : 1} onClose={() => setPicking(false)} />}
    </>
  );
}
