// The design system. Its tokens and layout classes are in ../styles.

export type { IconName } from "../art/icons";
export * from "./art";
export * from "./Button";
export * from "./Dialog";
export * from "./fields";
export * from "./focus";
export * from "./lazy";
export * from "./ProblemNote";
export * from "./surfaces";
export * from "./Tabs";
