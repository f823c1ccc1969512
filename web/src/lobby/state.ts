// What the host has said. The page decides nothing: it shows this, and sends requests.

import { signal } from "@preact/signals";
import { problem, type Problem } from "../api";
import type { CharacterSheet, LobbyReport, LobbyRoster, Told } from "../api/lobby";
import type { Words } from "../language";
import { sentence, toast } from "../ui";
import { LiveFight } from "./fight/live";

/** `heard` is when it came, by `performance.now`. */
export const known = signal<{
  welcome?: Told<"welcome">;
  roster?: LobbyRoster & { heard: number };
  sheet?: CharacterSheet;
}>({});

// The hall is shown only once these have come.
export const welcome = () => known.value.welcome!;
export const roster = () => known.value.roster!;
export const sheet = () => known.value.sheet!;

export const playerOf = (id: number) => roster().players.find((it) => it.id === id);
export const nameOf = (id: number) => playerOf(id)?.name ?? `#${id}`;
export const isMe = (id: number) => id === welcome().id;
export const party = () => roster().parties.find(({ members }) => members.some(isMe));
/** Someone with no party leads one of one. */
export const isLeading = () => isMe(party()?.leader ?? welcome().id);

export const fight = signal<LiveFight>();
export const refusal = signal<{ request: string | null; problem: Problem }>();

export type Panel = "who" | "sheet" | "console";
export const panel = signal<Panel>();

export function show(next: Panel | undefined) {
  [panel.value, refusal.value] = [next, undefined];
}

export type Said = { key: number } & (Told<"chat"> | { type: "notice"; message: Words });
export type Printed = { key: number; kind: "typed" | "answer" | "refusal"; words: Words | string };

export const chat = signal<Said[]>([]);
export const printed = signal<Printed[]>([]);

const KEPT_LINES = 200;
let keys = 0;
const added = <Line>(lines: Line[], line: Line) => [...lines.slice(1 - KEPT_LINES), line];

export const tell = (message: Words) => (chat.value = added(chat.peek(), { key: ++keys, type: "notice", message }));
export const print = (kind: Printed["kind"], words: Printed["words"]) =>
  (printed.value = added(printed.peek(), { key: ++keys, kind, words }));

export function forget() {
  [known.value, chat.value, printed.value, fight.value] = [{}, [], [], undefined];
  show(undefined);
}

export function take(report: LobbyReport) {
  const current = fight.peek();
  switch (report.type) {
    case "welcome":
      // Another id means that the seat was lost, and that the last roster is of no use.
      known.value = { ...(known.peek().welcome?.id === report.id && known.peek()), welcome: report };
      break;
    case "lobby":
      known.value = { ...known.peek(), roster: { ...report, heard: performance.now() } };
      // After a lost connection, a fight that still goes on is sent again.
      if (current?.isGoing && !playerOf(welcome().id)?.activity) {
        fight.value = undefined;
        tell({ en: "You are no longer in that fight.", es: "Ya no estás en ese combate." });
      }
      break;
    case "sheet":
      known.value = { ...known.peek(), sheet: report };
      break;
    case "chat":
      chat.value = added(chat.peek(), { ...report, key: ++keys });
      break;
    case "notice":
      tell(report.message);
      break;
    case "console":
      for (const line of report.lines) print("answer", line);
      break;
    case "refused":
      refuse(report);
      break;
    case "fight":
      fight.value = new LiveFight(report);
      if (panel.peek() !== "console") show(undefined);
      break;
    case "frame":
      if (current?.id === report.fight) current.add(report);
      break;
    case "ended":
      if (current?.id === report.fight) current.ended.value = report;
  }
}

function refuse({ request, message, help }: Told<"refused">) {
  if (request === "order") toast(sentence(message));
  else if (request === "console") for (const words of help ? [message, help] : [message]) print("refusal", words);
  else refusal.value = { request, problem: problem(message, help ?? undefined) };
}
