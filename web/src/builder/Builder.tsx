import "./builder.css";
import { useRef, useState } from "preact/hooks";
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
  const odds = useRef<HTMLDivElement>(null);
  // Long sheets push the odds off the screen.
  const jump = () => {
    odds.current?.querySelector("button")?.focus({ preventScroll: true });
    odds.current?.scrollIntoView({ block: "start" });
  };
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
          <Button kind="primary" icon="down" onClick={jump}>
            {t("Who wins?", "¿Quién gana?")}
          </Button>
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
      <div ref={odds}>
        <Results key={scenario.rules} scenario={scenario} />
      </div>
    </>
  );
}
