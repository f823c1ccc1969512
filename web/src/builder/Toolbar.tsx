import { useState } from "preact/hooks";
import { problemOf, type Draft, type Problem } from "../api";
import { readScenario, writeScenario } from "../api/builder";
import { t } from "../language";
import { loadProblem, redo, replace, undo } from "../scenario";
import { Button, Dialog, download, Field, FileButton, ProblemNote, toast } from "../ui";

interface Source {
  file: string;
  toml: string;
  problem?: Problem;
}

export function Toolbar({ scenario }: { scenario: Draft }) {
  const [source, setSource] = useState<Source>();
  const written = (take: (source: Source) => void) => () =>
    void writeScenario(scenario).then(take, (thrown) => (loadProblem.value = problemOf(thrown)));
  const read = async (content: Blob, file: string) => {
    try {
      replace(await readScenario(content, file, scenario.rules));
      setSource(undefined);
    } catch (thrown) {
      setSource({ file, toml: await content.slice(0, 1 << 20).text(), problem: problemOf(thrown) });
    }
  };
  const share = () =>
    navigator.clipboard.writeText(location.href).then(
      () => toast(t("Link copied", "Enlace copiado")),
      () => toast(t("Copy this page's address to share it", "Copia la dirección de esta página para compartirla")),
    );
  return (
    <div class="row toolbar">
      <Button
        kind="quiet"
        icon="undo"
        label={t("Undo", "Deshacer")}
        disabled={!undo.isPossible.value}
        onClick={undo.step}
      />
      <Button
        kind="quiet"
        icon="redo"
        label={t("Redo", "Rehacer")}
        disabled={!redo.isPossible.value}
        onClick={redo.step}
      />
      <FileButton
        kind="quiet"
        icon="upload"
        label={t("Upload a scenario", "Subir un escenario")}
        accept=".toml,.txt"
        onFile={(file) => void read(file, file.name)}
      />
      <Button
        kind="quiet"
        icon="download"
        label={t("Download as TOML", "Descargar como TOML")}
        onClick={written(({ file, toml }) => download(file, toml, "application/toml"))}
      />
      <Button kind="quiet" icon="code" label={t("Edit as TOML", "Editar como TOML")} onClick={written(setSource)} />
      <Button icon="link" onClick={() => void share()}>
        {t("Share", "Compartir")}
      </Button>
      {source && (
        <SourceDialog
          source={source}
          onRead={(toml) => void read(new Blob([toml]), source.file)}
          onClose={() => setSource(undefined)}
        />
      )}
    </div>
  );
}

/** A file that could not be read opens here, to be mended. Until then the scenario stays as it was. */
function SourceDialog({
  source,
  onRead,
  onClose,
}: {
  source: Source;
  onRead: (toml: string) => void;
  onClose: () => void;
}) {
  const [toml, setToml] = useState(source.toml);
  const apply = (
    <Button kind="primary" onClick={() => onRead(toml)}>
      {t("Apply", "Aplicar")}
    </Button>
  );
  return (
    <Dialog wide title={source.file} onClose={onClose} footer={apply}>
      <ProblemNote problem={source.problem} />
      <Field label={t("The scenario, as TOML", "El escenario, en TOML")}>
        {(control) => (
          <textarea
            {...control}
            class="input source"
            rows={22}
            spellcheck={false}
            value={toml}
            onInput={(event) => setToml(event.currentTarget.value)}
          />
        )}
      </Field>
    </Dialog>
  );
}
