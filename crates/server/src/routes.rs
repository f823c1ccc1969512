//! Every route under `/api/`, and the types that the app sees. `docs/web.md` lists them for users, so their names stay.

use crate::http::{MAX_BODY_BYTES, Routes};
use crate::typescript::Files;
use crate::{builder, domsters, draft, fights, games, lab, problem, run};

pub(crate) fn all() -> Routes {
    domsters::routes(Routes::default())
        .answer("games", games::list)
        .answer("saves", games::saves)
        .answer("catalog", builder::catalog)
        .answer("scenario/list", builder::list)
        .answer("scenario/open", builder::open)
        .upload("scenario/read", MAX_BODY_BYTES, builder::read)
        .answer("scenario/write", builder::write)
        .answer("scenario/change", builder::change)
        .answer("scenario/inspect", builder::inspect)
        .answer("scenario/refusals", builder::refusals)
        .answer("lab/survey", lab::survey)
        .run("lab/compare", lab::compare)
        .run("lab/weights", lab::weights)
        .run("lab/sweep", lab::sweep)
        .run("lab/solve", lab::solve)
        .run("lab/optimize", lab::optimize)
        .run("lab/matrix", lab::matrix)
        .run("odds", fights::odds)
        .answer("course", fights::course)
        .answer("replay", fights::replay)
        .upload("replay/read", liza_lab::replay::MAX_BYTES, fights::open)
}

/// Each file of `web/src/api/types`, by name. A type brings along whatever it holds.
pub fn typescript() -> Vec<(String, String)> {
    let mut files = Files::default();
    files.file("common").with::<problem::Problem>().with::<run::Update<(), ()>>().with::<draft::Draft>();
    builder::types(files.file("builder").with::<games::Game>().with::<games::Saves>());
    files.file("report").with::<fights::OddsQuestion>().with::<liza_lab::Report>().with::<liza_lab::report::Course>();
    files.file("replay").with::<fights::ReplayQuestion>().with::<liza_lab::Replay>();
    lab::types(files.file("lab"));
    domsters::types(files.file("domsters"));
    files.file("lobby").with::<liza_lobby::protocol::Request>().with::<liza_lobby::protocol::Report<'static>>();
    files.finish()
}
