// Who this browser is to a host. A browser keeps all of it apart for each host's address.

import { address, setQuery } from "../shell/address";
import { stored } from "../stored";

export const text = (kept: unknown) => (typeof kept === "string" ? kept : undefined);

export const name = stored("lobby.name.1", "", text);

/** The host saves the character under it. */
export const token = stored("lobby.token.1", "", text);

export function ownToken() {
  const bytes = () => [...crypto.getRandomValues(new Uint8Array(20))];
  if (!token.peek())
    token.keep(
      bytes()
        .map((byte) => byte.toString(16).padStart(2, "0"))
        .join(""),
    );
  return token.peek();
}

// These last as long as the tab, so that a reload comes straight back and a new tab takes nobody's seat.
export const password = stored("lobby.password.1", "", text, "sessionStorage");
export const hostKey = stored("lobby.host.1", "", text, "sessionStorage");
export const wasInside = stored("lobby.inside.1", false, (kept) => kept === true, "sessionStorage");

/** Moves the host's key out of the address, where a shared screen or a copied link would give it away. */
export function takeHostKey() {
  const key = address.peek().query.get("host");
  if (!key) return false;
  hostKey.keep(key);
  setQuery("host", undefined);
  return true;
}
