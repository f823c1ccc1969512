// The app reaches the lab only through this folder: one file for each area, over one transport.

export * from "./hooks";
export * from "./transport";
export type * from "./types/common";
