// The address is `#/screen/part?key=value`. All of it follows the `#`, so no server or log ever sees it.

import { signal } from "@preact/signals";

function read() {
  const [, path = "", query = ""] = /^#\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

export const address = signal(read());
addEventListener("hashchange", () => (address.value = read()));

const written = (path: string, query: URLSearchParams) => `#/${path}${query.size ? `?${query}` : ""}`;

/** A link to a path such as `lab/weights`. The scenario goes along. */
export const href = (path: string) => written(path, address.value.query);

export const go = (path: string) => void (location.hash = href(path));

let retry: number | undefined;

/** Changes or removes one key of the address, without a new entry in the history. */
export function setQuery(key: string, value: string | undefined) {
  const { path, query } = read();
  if (value === undefined) query.delete(key);
  else query.set(key, value);
  address.value = { path, query };
  clearTimeout(retry);
  try {
    history.replaceState(null, "", written(path.join("/"), query));
  } catch {
    // Some browsers refuse a burst of changes, as from a key that is held down.
    retry = window.setTimeout(() => setQuery(key, value), 1000);
  }
}
