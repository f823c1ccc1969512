import type { ComponentChildren } from "preact";
import type { Problem } from "../api/types/common";
import { say, t, type Words } from "../language";
import { Note } from "./surfaces";

/** The lab's messages begin in lower case, as a terminal's do. */
export const sentence = (words: Words | string) =>
  say(words).replace(/^(¿?)(\p{Ll})/u, (_, mark: string, first: string) => mark + first.toUpperCase());

/** The lab puts ids between backticks. */
export const Prose = ({ words }: { words: Words | string }) => (
  <>
    {sentence(words)
      .split("`")
      .map((part, index) => (index % 2 ? <code>{part}</code> : part))}
  </>
);

/** What went wrong, where, and what to try. It shows nothing without a problem. */
export function ProblemNote({
  title,
  problem,
  children,
}: {
  title?: string;
  problem: Problem | undefined | null;
  children?: ComponentChildren;
}) {
  if (!problem) return null;
  const { message, place, help } = problem;
  return (
    <Note tone="bad">
      {title && <strong>{title}</strong>}
      <p>
        <Prose words={message} />
      </p>
      {place && (
        <>
          <p class="small muted">
            {place.file}, {t("line", "línea")} {place.line}
          </p>
          <pre>
            {place.before}
            <mark>{place.after}</mark>
          </pre>
        </>
      )}
      {help && (
        <p class="small muted">
          <Prose words={help} />
        </p>
      )}
      {children}
    </Note>
  );
}
