// The web lab's way to a lobby. The host serves the page too, so the two always agree and a token stays with its host.

import { useState } from "preact/hooks";
import { t } from "../language";
import { stored } from "../stored";
import { Button, Prose, TextField } from "../ui";
import { text } from "./identity";
import { Porch } from "./Porch";

const last = stored("lobby.address.1", "", text);

const USUAL_PORT = 5493;

/** Takes `host:port` or a whole link. A bare IP address gets the usual port; a bare name may be a proxy's. */
function lobbyAt(typed: string) {
  const port = /^([\d.]+|\[.*\]|localhost)$/i.test(typed) ? `:${USUAL_PORT}` : "";
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}${port}`);
  return url && /^https?:$/.test(url.protocol) && !/\s/.test(typed) ? url : undefined;
}

export function Elsewhere() {
  const [typed, setTyped] = useState(last.peek());
  const [isRefused, setRefused] = useState(false);
  const join = () => {
    const url = lobbyAt(typed.trim());
    setRefused(!url);
    if (!url) return;
    last.keep(url.origin);
    location.assign(`${url.origin}/lobby${url.hash}`);
  };
  const mistake = t(
    "Type the address that the host gave you, with its port",
    "Escribe la dirección que te dio el anfitrión, con su puerto",
  );
  return (
    <Porch title={t("Play with friends", "Juega con amigos")} onSubmit={join}>
      <TextField
        label={t("The host's address", "Dirección del anfitrión")}
        placeholder="192.168.1.20:5493"
        value={typed}
        error={isRefused ? mistake : undefined}
        onChange={setTyped}
      />
      <Button type="submit" kind="primary" size="large" icon="right">
        {t("Go to the lobby", "Ir a la sala")}
      </Button>
      <p class="small muted">
        <Prose
          words={t(
            "To open a lobby of your own, run `liza host` and share the address that it prints.",
            "Para abrir tu propia sala, ejecuta `liza host` y comparte la dirección que muestra.",
          )}
        />
      </p>
    </Porch>
  );
}
