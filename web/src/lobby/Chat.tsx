import { useEffect, useRef, useState } from "preact/hooks";
import type { LobbyPlayer } from "../api/lobby";
import { t } from "../language";
import { Button, Empty, ProblemNote, sentence, Toggle } from "../ui";
import { command, send } from "./connection";
import { useKeys } from "./keys";
import { Avatar, Log } from "./parts";
import { submitted } from "./Porch";
import { chat, fight, isMe, playerOf, refusal, roster, show, welcome, type Said } from "./state";

export function Mute({ player: { id, name, is_muted: isMuted }, named }: { player: LobbyPlayer; named?: boolean }) {
  const label = isMuted
    ? t(`Unmute ${name}`, `Dejar de silenciar a ${name}`)
    : t(`Mute ${name}`, `Silenciar a ${name}`);
  return (
    <Button
      kind={isMuted ? "danger" : "quiet"}
      size="small"
      class="mute"
      icon="mute"
      label={label}
      onClick={() => send({ type: "mute", player: id, on: !isMuted })}
    >
      {named ? name : undefined}
    </Button>
  );
}

/** A host that has been restarted gives the same ids to others. */
const authorOf = (said: Said) =>
  said.type === "chat" && playerOf(said.from)?.name === said.name ? playerOf(said.from) : undefined;

export function Chat() {
  const { is_streaming: isStreaming, players } = roster();
  const lines = chat.value.filter((said) => said.type === "notice" || !(isStreaming || authorOf(said)?.is_muted));
  const muted = players.filter((it) => it.is_muted);
  return (
    <section class="card chat" aria-label="Chat">
      <div class="row ends">
        <h2>Chat</h2>
        {welcome().is_host && (
          <Toggle
            class="small"
            label={t("Streamer mode", "Modo streamer")}
            value={isStreaming}
            onChange={(on) => send({ type: "console", line: `/streamer ${on ? "on" : "off"}` })}
          />
        )}
      </div>
      <Log label={t("Messages", "Mensajes")} newest={lines.at(-1)}>
        {lines.map((said) => (
          <Line key={said.key} said={said} />
        ))}
        {!lines.length && !isStreaming && <Empty icon="chat">{t("Say hello!", "¡Saluda!")}</Empty>}
      </Log>
      {muted.length > 0 && (
        <div class="row small muted">
          {t("Muted:", "En silencio:")}
          {muted.map((player) => (
            <Mute key={player.id} player={player} named />
          ))}
        </div>
      )}
      {isStreaming ? (
        <p class="lock small">{t("Streamer mode: chat is off", "Modo streamer: el chat está apagado")}</p>
      ) : (
        <Composer />
      )}
    </section>
  );
}

function Line({ said }: { said: Said }) {
  if (said.type === "notice") return <p class="told">{sentence(said.message)}</p>;
  const author = authorOf(said);
  return (
    <div class="said">
      <Avatar name={said.name} size={24} />
      <p>
        <bdi class={author && isMe(author.id) ? "own" : undefined}>{said.name}</bdi> <span dir="auto">{said.text}</span>
      </p>
      {author && !isMe(author.id) && <Mute player={author} />}
    </div>
  );
}

function Composer() {
  const [text, setText] = useState("");
  const [field, sent] = [useRef<HTMLInputElement>(null), useRef("")];
  const problem = refusal.value?.request === "chat" ? refusal.value.problem : undefined;
  useEffect(() => problem && setText((typed) => typed || sent.current), [problem]);
  useKeys({ t: () => field.current?.focus() });
  const post = () => {
    // As in the host's terminal. Said aloud, "/ban 2" would only warn its target.
    if (welcome().is_host && text.trim().startsWith("/")) {
      command(text.trim());
      show("console");
    } else if (text.trim()) send({ type: "chat", text: (sent.current = text) });
    setText("");
    // The skills' keys are needed again at once.
    if (fight.peek()?.isGoing) field.current?.blur();
  };
  return (
    <>
      <ProblemNote problem={problem} />
      <form class="composer" onSubmit={submitted(post)}>
        <input
          ref={field}
          class="input"
          aria-label={t("Message", "Mensaje")}
          aria-keyshortcuts="T"
          placeholder={t("Say something (T)", "Di algo (T)")}
          autocomplete="off"
          maxLength={welcome().limits.chat}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        <Button type="submit" icon="send" label={t("Send", "Enviar")} />
      </form>
    </>
  );
}
