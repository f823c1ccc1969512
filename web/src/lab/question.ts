// What a question of the lab is made of. `Inquiry.tsx` turns one into a page.

import type { ComponentType } from "preact";
import type { Following, Problem } from "../api";
import type { Entry } from "../api/builder";
import type { Survey } from "../api/lab";
import type { FaultCause, Unmodelled } from "../api/types/report";
import type { Words } from "../language";
import type { Current } from "../scenario";
import type { IconName } from "../ui";
import type { Row } from "./csv";

/** The scenario, with what its game offers and what takes part in its fights. */
export interface Bench extends Current {
  survey: Survey;
}

/** What every question asks besides its own form. */
export interface Effort {
  fights: number;
  seed: number;
  against: string[];
  /** Whose wins count, by its place from 1, where the question takes a side. */
  side?: string;
}

export interface Editing<Form> {
  bench: Bench;
  form: Form;
  /** The position of the side whose wins count. */
  side: number;
  change: (changes: Partial<Form>) => void;
  /** The lab's refusal, if it points at these keys of the question. */
  blamed: (...keys: (string | number)[]) => Problem | undefined;
}

/** All but the answer is as it was when it was asked. */
export interface Answered<Form, Answer> {
  bench: Bench;
  form: Form;
  effort: Effort;
  answer: Answer;
}

/** What is told under any answer. */
export interface Played {
  fights: number;
  seed: number;
  faults: number;
  fault_causes: FaultCause[];
  against?: string[];
  unmodelled?: Unmodelled[];
}

export interface Heading {
  /** The last part of its address. */
  id: string;
  icon: IconName;
  name: Words;
  /** What it is for, in a line. */
  pitch: Words;
}

export interface Question<Form, Answer> extends Heading {
  /** Its button. */
  action: Words;
  fights: { usual: number; label: Words };
  /** It is about the game's presets: not about the scenario's units, nor their opponents. */
  isOfTheGame?: boolean;
  /** It counts the wins of whichever side is picked. */
  takesSide?: boolean;
  /** A form that gives an answer as it stands. */
  start: (bench: Bench) => Form;
  /** The paths of the levers that the form names. */
  paths?: (form: Form) => string[];
  /** Why it cannot be asked yet. */
  mistake?: (form: Form, bench: Bench) => string | undefined;
  Fields: ComponentType<Editing<Form>>;
  ask: (bench: Bench, form: Form, effort: Effort, following: Following<null>) => Promise<Answer>;
  played: (answer: Answer) => Played;
  View: ComponentType<Answered<Form, Answer>>;
  /** The cards and presets that it is about besides the scenario's own, for their caveats. */
  brings?: (answered: Answered<Form, Answer>) => Entry[];
  /** The first row is the header. */
  csv: (answered: Answered<Form, Answer>) => Row[];
}
