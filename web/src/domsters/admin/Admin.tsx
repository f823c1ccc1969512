// The administrator's panel: the files of arenas, bosses and events, as forms or as text.

import { useState } from "preact/hooks";
import { useAnswer } from "../../api";
import * as api from "../../api/domsters";
import { say, t } from "../../language";
import { Badge, Button, Card, Dialog, Field, Loading, ProblemNote, Tabs, toast } from "../../ui";
import { kinds, mastery, useTask } from "../game";
import { Coins } from "../trinkets";
import { blankVenue, completed, VenueForm } from "./VenueForm";

export function Admin() {
  const [kind, setKind] = useState<api.VenueKind>("arena");
  return (
    <Tabs label={t("Files", "Archivos")} tabs={kinds()} value={kind} onChange={setKind}>
      <Venues key={kind} kind={kind} />
    </Tabs>
  );
}

/** A venue by its place in the file, which is past the last for a new one; or the whole text. */
type Draft = { place: number; venue: api.Venue } | { source: string };

function Venues({ kind }: { kind: api.VenueKind }) {
  const [closings, setClosings] = useState(0);
  const { answer: file, problem } = useAnswer((calling) => api.readVenues({ kind }, calling), [closings]);
  const [editing, setEditing] = useState<{ first: Draft; file: api.VenueFile }>();
  if (!file) return problem ? <ProblemNote problem={problem} /> : <Loading />;
  const edit = (first: Draft) => setEditing({ first, file });
  const close = () => {
    setEditing(undefined);
    setClosings(closings + 1);
  };
  const actions = (
    <>
      <Button icon="code" onClick={() => edit({ source: file.source })}>
        {t("Edit as TOML", "Editar como TOML")}
      </Button>
      <Button
        kind="primary"
        icon="plus"
        disabled={!!file.mistake}
        onClick={() => edit({ place: file.venues.length, venue: blankVenue() })}
      >
        {t("Add", "Añadir")}
      </Button>
    </>
  );
  return (
    <Card title={kinds().find((it) => it.id === kind)?.name} actions={actions}>
      <ProblemNote problem={file.mistake} />
      <ul class="ledger plain">
        {file.venues.map((venue, place) => (
          <li key={venue.id} class="row">
            <div class="grow">
              <b>{say(venue.name)}</b>
              <p class="small muted">
                {mastery(venue.mastery)} · {venue.foes.map((foe) => foe.name).join(" + ")}
              </p>
            </div>
            <Badge>{venue.foes.length > 1 ? "2v2" : "1v1"}</Badge>
            <Coins count={venue.coins} />
            <Button
              icon="edit"
              label={`${t("Edit", "Editar")} ${say(venue.name)}`}
              onClick={() => edit({ place, venue })}
            />
          </li>
        ))}
      </ul>
      <p class="small muted">
        {t(
          "Changes count at once, here and on the command line. Saving a form drops the file's comments.",
          "Los cambios valen al momento, aquí y en la línea de órdenes. Al guardar un formulario se pierden los comentarios del archivo.",
        )}
      </p>
      {editing && <Editor kind={kind} {...editing} onClose={close} />}
    </Card>
  );
}

function Editor(props: { kind: api.VenueKind; file: api.VenueFile; first: Draft; onClose: () => void }) {
  const { kind, file, first, onClose } = props;
  const [draft, setDraft] = useState(first);
  const [isDeleting, setDeleting] = useState(false);
  const task = useTask();
  const save = (isKept: boolean) =>
    task.ask(async () => {
      const to =
        "source" in draft
          ? draft
          : { venues: file.venues.toSpliced(draft.place, 1, ...(isKept ? [completed(draft.venue)] : [])) };
      await api.writeVenues({ kind, seen: file.source, to });
      toast(t("Saved", "Guardado"));
      onClose();
    });
  const known = "place" in first ? file.venues[first.place] : undefined;
  const footer = (
    <>
      <ProblemNote problem={task.problem} />
      {known && (
        <Button kind="danger" icon="trash" onClick={() => (isDeleting ? save(false) : setDeleting(true))}>
          {isDeleting ? t("Delete for good", "Borrar para siempre") : t("Delete", "Borrar")}
        </Button>
      )}
      <Button kind="primary" onClick={() => save(true)}>
        {t("Save", "Guardar")}
      </Button>
    </>
  );
  const title = known
    ? say(known.name)
    : "source" in first
      ? t("Edit as TOML", "Editar como TOML")
      : t("Add", "Añadir");
  return (
    <Dialog wide title={title} onClose={onClose} footer={footer}>
      {"source" in draft ? (
        <Field label="TOML" hideLabel>
          {(control) => (
            <textarea
              {...control}
              rows={26}
              spellcheck={false}
              value={draft.source}
              onInput={(event) => setDraft({ source: event.currentTarget.value })}
            />
          )}
        </Field>
      ) : (
        <VenueForm kind={kind} venue={draft.venue} onChange={(venue) => setDraft({ ...draft, venue })} />
      )}
    </Dialog>
  );
}
