// The line to the host. It mends itself until the host says goodbye or the player leaves.

import { batch, signal } from "@preact/signals";
import { problem, Refusal } from "../api";
import { dial, VERSION, type Line, type LobbyReport, type LobbyRequest, type Told } from "../api/lobby";
import { hostKey, name, ownToken, password, token, wasInside } from "./identity";
import { fight, forget, print, refusal, take, tell } from "./state";

export const standing = signal<"outside" | "joining" | "inside" | "mending">("outside");

/** Why the player is outside. */
export const farewell = signal<Pick<Told<"goodbye">, "reason" | "message"> | { reason: "unreachable" }>();

/** A host's link that the host no longer takes has been tried, and the player is not inside yet. */
export const hasOldLink = signal(false);
export const OLD_LINK = {
  en: "That host's link is from an earlier run, so you join as a guest. The terminal shows the new one.",
  es: "Ese enlace de anfitrión es de una ejecución anterior, así que entras como invitado. El nuevo está en la terminal.",
};

const RETRY_MS = [250, 1000, 2000, 4000];
/** For which a greeting, or a fight's next frame, is awaited. A dead line can look open for minutes. */
const PATIENCE_MS = 10_000;

let line: Line | undefined;
let timer: number | undefined;
let tries = 0;
/** The token in use. The browser keeps it only once the host has taken it, so that a mistyped one loses nothing. */
let character = "";

interface Asked {
  type: LobbyRequest["type"];
  answer: LobbyReport["type"];
  resolve: (report: never) => void;
  reject: (refusal: Refusal) => void;
}

/** The host answers in order. */
let asked: Asked[] = [];

const lost = () => new Refusal(problem({ en: "the connection was lost", es: "se perdió la conexión" }));

function hangUp() {
  line?.close();
  line = undefined;
  clearTimeout(timer);
  for (const { reject } of asked.splice(0)) reject(lost());
}

function open() {
  hangUp();
  const hello = { version: VERSION, name: name.peek(), token: character };
  const secrets = { password: password.peek() || undefined, host_key: hostKey.peek() || undefined };
  line = dial({ type: "hello", ...hello, ...secrets }, (report) => batch(() => hear(report)), drop);
  timer = window.setTimeout(drop, PATIENCE_MS);
}

function drop() {
  if (standing.peek() === "joining") return stepOut({ reason: "unreachable" });
  hangUp();
  standing.value = "mending";
  timer = window.setTimeout(open, RETRY_MS[tries++] ?? RETRY_MS.at(-1));
}

function stepOut(why?: typeof farewell.value) {
  hangUp();
  wasInside.keep(false);
  batch(() => {
    [standing.value, farewell.value] = ["outside", why];
    forget();
  });
}

function hear(report: LobbyReport) {
  clearTimeout(timer);
  if (report.type === "goodbye") return part(report);
  if (report.type === "welcome") {
    [standing.value, farewell.value, tries] = ["inside", undefined, 0];
    token.keep(character);
    wasInside.keep(true);
    if (hasOldLink.peek() && !report.is_host) tell(OLD_LINK);
    hasOldLink.value = false;
  }
  const waiting = asked.find((it) =>
    report.type === "refused" ? it.type === report.request : it.answer === report.type,
  );
  asked = asked.filter((it) => it !== waiting);
  if (!waiting) take(report);
  else if (report.type === "refused") waiting.reject(new Refusal(problem(report.message, report.help ?? undefined)));
  else waiting.resolve(report as never);
  if (fight.peek()?.isGoing) timer = window.setTimeout(drop, PATIENCE_MS);
}

function part(goodbye: Told<"goodbye">) {
  if (goodbye.reason === "silent" && standing.peek() !== "joining") return drop();
  if (goodbye.reason !== "host_key") return stepOut(goodbye);
  hostKey.keep("");
  hasOldLink.value = true;
  open();
}

export function join(as = ownToken()) {
  character = as;
  standing.value = "joining";
  open();
}

export function leave() {
  send({ type: "leave" });
  stepOut();
}

export function send(request: LobbyRequest) {
  refusal.value = undefined;
  line?.send(request);
}

export function command(line: string) {
  print("typed", line);
  send({ type: "console", line });
}

/** For a request whose answer, or refusal, concerns only the one who asks. */
export function ask<Answer extends LobbyReport["type"]>(request: LobbyRequest, answer: Answer) {
  return new Promise<Told<Answer>>((resolve, reject) => {
    if (standing.peek() !== "inside") return reject(lost());
    asked.push({ type: request.type, answer, resolve, reject });
    send(request);
  });
}

addEventListener("online", () => standing.peek() === "mending" && open());
