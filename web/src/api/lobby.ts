import type { LobbyReport, LobbyRequest } from "./types/lobby";

export type * from "./types/lobby";

/** Of the protocol. */
export const VERSION = 1;

export type Told<Type extends LobbyReport["type"]> = Extract<LobbyReport, { type: Type }>;

export interface Line {
  send(request: LobbyRequest): void;
  /** Nothing more is heard of it, not even that it has closed. */
  close(): void;
}

/** Opens a socket to the host that served the page, and says `hello`. */
export function dial(hello: LobbyRequest, onReport: (report: LobbyReport) => void, onClose: () => void): Line {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/lobby/socket`);
  const send = (request: LobbyRequest) => socket.readyState === socket.OPEN && socket.send(JSON.stringify(request));
  socket.onopen = () => send(hello);
  socket.onmessage = ({ data }) => onReport(JSON.parse(data as string) as LobbyReport);
  socket.onclose = onClose;
  return {
    send,
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
