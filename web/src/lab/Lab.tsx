import "../odds/odds.css";
import "./answer.css";
import "./lab.css";
import { useMemo } from "preact/hooks";
import { useAnswer } from "../api";
import { getSurvey } from "../api/lab";
import { say, t } from "../language";
import { Chooser, inspection, WithScenario, type Current } from "../scenario";
import { address, href } from "../shell/address";
import { Card, Icon, Loading, ProblemNote } from "../ui";
import { gameOf, inquiry } from "./Inquiry";
import { compare } from "./questions/compare";
import { matrix } from "./questions/matrix";
import { optimize } from "./questions/optimize";
import { solve } from "./questions/solve";
import { sweep } from "./questions/sweep";
import { weights } from "./questions/weights";

const questions = [
  inquiry(compare),
  inquiry(weights),
  inquiry(sweep),
  inquiry(solve),
  inquiry(optimize),
  inquiry(matrix),
] as const;

export function Lab() {
  return <WithScenario>{(current) => <Laboratory {...current} />}</WithScenario>;
}

function Laboratory(current: Current) {
  const { scenario, catalog } = current;
  const game = gameOf(current);
  const question = questions.find((it) => it.id === address.value.path[1]) ?? questions[0];
  const { answer, problem, loading } = useAnswer(
    async (calling) => ({ game, survey: await getSurvey(scenario, calling) }),
    [scenario],
  );
  // The last survey of this game will do while the next comes, so that an edit does not blank the page.
  const bench = useMemo(
    () => answer?.game === game && { scenario, catalog, survey: answer.survey },
    [answer, scenario, catalog],
  );
  const edit = (
    <a class="button" href={href("build")}>
      <Icon name="edit" />
      {t("Edit the fight", "Editar el combate")}
    </a>
  );
  return (
    <>
      <div>
        <p class="eyebrow">
          {t("Lab", "Laboratorio")} · {catalog.game.name}
        </p>
        <h1>{say(scenario.name ?? inspection.value?.title ?? catalog.game.name)}</h1>
      </div>
      <Card>
        <Chooser {...current}>{edit}</Chooser>
      </Card>
      <nav class="lab-questions" aria-label={t("Questions", "Preguntas")}>
        {questions.map(({ id, icon, name }) => (
          <a key={id} href={href(`lab/${id}`)} aria-current={id === question.id ? "page" : undefined}>
            <Icon name={icon} size={22} />
            {say(name)}
          </a>
        ))}
      </nav>
      {bench ? (
        <question.Page key={question.id + game} bench={bench} />
      ) : problem && !loading ? (
        <ProblemNote
          title={t("Mend this fight before asking about it", "Arregla este combate antes de preguntar por él")}
          problem={problem}
        />
      ) : (
        <Loading />
      )}
    </>
  );
}
