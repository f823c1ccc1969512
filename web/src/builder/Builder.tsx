import "./builder.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { say, t } from "../language";
import { Chooser, inspection, WithScenario, type Current } from "../scenario";
import { Button, Card, Icon, lazy, ProblemNote } from "../ui";
import { Board } from "./Board";
import { problemUnder } from "./problems";
import { RulesButton } from "./RulesDialog";
import { SidePanel } from "./SidePanel";
import { Toolbar } from "./Toolbar";

const Results = lazy(async () => (await import("../odds/Results")).Results);

export function Builder() {
  return <WithScenario>{(current) => <Workbench {...current} />}</WithScenario>;
}

function Workbench(current: Current) {
  const { scenario, catalog } = current;
  const [chosen, setChosen] = useState<Record<number, number>>({});
  const choose = (side: number, index: number) => setChosen({ ...chosen, [side]: index });
  const indexes = scenario.side.map(({ unit }, side) => Math.min(chosen[side] ?? 0, unit.length - 1));
  const problem = problemUnder();
  const isOfAUnit = problem?.path?.[0] === "side" && problem.path.length > 3;
  return (
    <>
      <div class="workbench-head">
        <div class="grow">
          <p class="eyebrow">{catalog.game.name}</p>
          <h1>{say(scenario.name ?? inspection.value?.title ?? "") || catalog.game.name}</h1>
          {scenario.description && <p class="muted">{say(scenario.description)}</p>}
        </div>
        <Toolbar scenario={scenario} />
      </div>
      <Card>
        <Chooser {...current}>
          <RulesButton {...current} />
        </Chooser>
      </Card>
      {!isOfAUnit && <ProblemNote problem={problem} />}
      <div class={catalog.board ? "lists with-board" : "lists"}>
        {catalog.board && <Board {...current} ground={catalog.board} chosen={indexes} onChoose={choose} />}
        {indexes.map((index, side) => (
          <SidePanel key={side} {...current} side={side} index={index} onChoose={(next) => choose(side, next)} />
        ))}
        {!catalog.board && indexes.length === 2 && (
          <span class="versus">
            <Icon name="swords" size={22} />
            <span class="unseen">{t("against", "contra")}</span>
          </span>
        )}
      </div>
      <Signposted>
        <Results key={scenario.rules} scenario={scenario} />
      </Signposted>
    </>
  );
}

/** Long sheets push the odds off the screen, so a button leads there for as long as they are below it. */
function Signposted({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [isBelow, setBelow] = useState(false);
  useEffect(() => {
    const look = (seen: IntersectionObserverEntry[]) =>
      seen.forEach((it) => setBelow(!it.isIntersecting && it.boundingClientRect.top > 0));
    const observer = new IntersectionObserver(look, { rootMargin: "0px 0px -70px 0px" });
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  const jump = () => {
    box.current?.querySelector("button")?.focus({ preventScroll: true });
    box.current?.scrollIntoView({ block: "start" });
  };
  return (
    <div ref={box}>
      {children}
      {isBelow && (
        <Button class="signpost" kind="primary" icon="down" onClick={jump}>
          {t("Who wins?", "¿Quién gana?")}
        </Button>
      )}
    </div>
  );
}
