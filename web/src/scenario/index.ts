export * from "./Chooser";
export * from "./sheet";
export * from "./state";
