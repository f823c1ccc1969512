import { useState } from "preact/hooks";
import type { GoodbyeReason } from "../api/lobby";
import { t } from "../language";
import { Badge, Button, Icon, Note, Prose, sentence, TextField } from "../ui";
import { farewell, hasOldLink, join, OLD_LINK, standing } from "./connection";
import { hostKey, name, ownToken, password, token } from "./identity";
import { Porch } from "./Porch";

const headings = (): Partial<Record<GoodbyeReason | "unreachable", string>> => ({
  full: t("The lobby is full", "La sala está llena"),
  banned: t("You are banned", "Tienes prohibida la entrada"),
  kicked: t("You were kicked", "Te han expulsado"),
  version: t("This page and the host differ in version", "Esta página y el anfitrión son de versiones distintas"),
  shut_down: t("The lobby is shut down", "La sala está cerrada"),
  replaced: t("You are playing elsewhere", "Estás jugando en otro sitio"),
  unreachable: t("The host does not answer", "El anfitrión no responde"),
});

export function Join() {
  const [typed, setTyped] = useState({ name: name.peek(), password: password.peek(), token: ownToken() });
  const [isNameless, setNameless] = useState(false);
  const why = farewell.value;
  const isJoining = standing.value === "joining";
  const errorOf = (reason: GoodbyeReason) => (why?.reason === reason ? sentence(why.message) : undefined);
  const enter = () => {
    setNameless(!typed.name.trim());
    if (!typed.name.trim() || isJoining) return;
    name.keep(typed.name.trim());
    password.keep(typed.password);
    join(typed.token.trim() || token.peek());
  };
  const field = (key: keyof typeof typed) => ({
    value: typed[key],
    error: errorOf(key),
    onChange: (value: string) => setTyped({ ...typed, [key]: value }),
  });
  return (
    <Porch title={t("Join the lobby", "Entra en la sala")} onSubmit={enter}>
      <p class="row ends">
        <code>{location.host}</code>
        {hostKey.value && (
          <Badge tone="accent">
            <Icon name="crown" size={13} />
            {t("You are the host", "Eres el anfitrión")}
          </Badge>
        )}
      </p>
      {hasOldLink.value && !hostKey.value && <Note>{sentence(OLD_LINK)}</Note>}
      <Farewell />
      <TextField
        autofocus
        label={t("Your name", "Tu nombre")}
        {...field("name")}
        {...(isNameless && { error: t("Type a name", "Escribe un nombre") })}
      />
      {!hostKey.value && (
        <TextField
          secret
          label={t("Password, if the lobby has one", "Contraseña, si la sala tiene")}
          {...field("password")}
        />
      )}
      <Button type="submit" kind="primary" size="large" icon="swords">
        {isJoining ? t("Joining…", "Entrando…") : t("Join", "Entrar")}
      </Button>
      <details open={why?.reason === "token" || undefined}>
        <summary class="small muted">
          {t("Play your character in another browser", "Juega con tu personaje en otro navegador")}
        </summary>
        <TextField
          label={t("Character key", "Clave del personaje")}
          hint={t(
            "Copy it into this field there. Whoever has the key has the character, and a key that you replace is forgotten.",
            "Cópiala allí en este campo. Quien tiene la clave tiene el personaje, y la clave que sustituyas se olvida.",
          )}
          {...field("token")}
        />
      </details>
    </Porch>
  );
}

function Farewell() {
  const why = farewell.value;
  if (!why || ["name", "password", "token", "left"].includes(why.reason)) return null;
  const unanswered = t(
    "Is `liza host` still running at this address?",
    "¿Sigue en marcha `liza host` en esta dirección?",
  );
  return (
    <Note tone="bad">
      <strong>{headings()[why.reason] ?? t("The host closed the connection", "El anfitrión cerró la conexión")}</strong>
      <p>
        <Prose words={"message" in why ? why.message : unanswered} />
      </p>
      {why.reason === "version" && (
        <Button size="small" icon="refresh" onClick={() => location.reload()}>
          {t("Reload", "Recargar")}
        </Button>
      )}
    </Note>
  );
}
