// What cannot wait: a lost line, a shutdown, an invitation, a challenge.

import type { ComponentChildren } from "preact";
import { format, t } from "../language";
import { Button, Icon, lazy, type IconName, type Tone } from "../ui";
import { leave, send, standing } from "./connection";
import { useNow } from "./parts";
import { nameOf, panel, roster } from "./state";

const Challenge = lazy(async () => (await import("./challenge/Challenge")).Challenge);

export function Notice(props: { icon: IconName; tone: Tone; words: string; children?: ComponentChildren }) {
  return (
    <div class="notice" data-tone={props.tone}>
      <Icon name={props.icon} size={22} />
      <p class="grow" role="alert">
        {props.words}
      </p>
      <div class="row">{props.children}</div>
    </div>
  );
}

export function Notices() {
  const { shutdown, heard, is_open: isOpen, challenge } = roster();
  if (standing.value !== "inside") {
    return (
      <Notice
        icon="refresh"
        tone="bad"
        words={t("The connection was lost. Reconnecting…", "Se perdió la conexión. Reconectando…")}
      >
        <Button onClick={leave}>{t("Stop trying", "Dejar de intentarlo")}</Button>
      </Notice>
    );
  }
  return (
    <>
      {shutdown !== null && (
        <Notice icon="warning" tone="bad" words={t("The lobby is shutting down", "La sala se va a cerrar")}>
          <Countdown until={heard + shutdown * 1000} />
        </Notice>
      )}
      {!isOpen && (
        <Notice
          icon="lock"
          tone="warn"
          words={t("The lobby is shut down. Nobody can join.", "La sala está cerrada. Nadie puede entrar.")}
        >
          <Button kind="primary" icon="play" onClick={() => send({ type: "console", line: "/starthost" })}>
            {t("Open it again", "Volver a abrirla")}
          </Button>
        </Notice>
      )}
      {panel.value !== "who" && <Invitations />}
      {challenge && <Challenge key={`${challenge.from} ${challenge.to} ${challenge.size}`} {...challenge} />}
    </>
  );
}

function Countdown({ until }: { until: number }) {
  const left = Math.max(Math.ceil((until - useNow(250)) / 1000), 0);
  return (
    <b class="countdown" role="timer">
      {format.clock(left)}
    </b>
  );
}

export function Invitations() {
  const invitation = ({ party, from }: { party: number; from: number }) => {
    const answer = (accept: boolean) => () => send({ type: "answer_invitation", party, accept });
    const words = t(`${nameOf(from)} invites you to a party`, `${nameOf(from)} te invita a su grupo`);
    return (
      <Notice key={party} icon="people" tone="accent" words={words}>
        <Button kind="primary" icon="check" onClick={answer(true)}>
          {t("Accept", "Aceptar")}
        </Button>
        <Button onClick={answer(false)}>{t("Decline", "Rechazar")}</Button>
      </Notice>
    );
  };
  return <>{roster().invitations.map(invitation)}</>;
}
