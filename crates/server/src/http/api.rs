//! Turns plain functions into routes. Each is a POST, and its work is done off the thread that listens.

use super::Refusal;
use crate::run::{Run, Update};
use crate::{Answer, Context, Lab};
use axum::body::{Body, Bytes};
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use liza_lang::{Language, Text, text};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

pub(crate) const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_RUNS: usize = 4;

/// Time for a run that has just been cancelled to give up its place.
const PATIENCE: Duration = Duration::from_secs(1);

/// Updates that a slow reader may have waiting. Later ones are dropped, but never the result.
const BACKLOG: usize = 8;

static RUNS: Semaphore = Semaphore::const_new(MAX_RUNS);

type Reply = Result<Response, Refusal>;

#[derive(Default)]
pub(crate) struct Routes(Router<Arc<Lab>>);

impl Routes {
    /// A quick question in JSON.
    pub fn answer<Q, A>(self, route: &str, answer: fn(&Context, Q) -> Answer<A>) -> Self
    where
        Q: DeserializeOwned + Send + 'static,
        A: Serialize + 'static,
    {
        self.add(route, move |context, request| async move {
            let question = question(request).await?;
            reply(move || answer(&context, question)).await
        })
    }

    /// A file's bytes, up to `limit`, with the question in the address.
    pub fn upload<Q, A>(self, route: &str, limit: usize, answer: fn(&Context, Q, &[u8]) -> Answer<A>) -> Self
    where
        Q: DeserializeOwned + Send + 'static,
        A: Serialize + 'static,
    {
        self.add(route, move |context, request| async move {
            let Query(question) = Query::try_from_uri(request.uri()).map_err(malformed)?;
            let bytes = body(request, limit).await?;
            reply(move || answer(&context, question, &bytes)).await
        })
    }

    /// A long run, answered with an [`Update`] on each line.
    pub fn run<Q, P, R>(self, route: &str, work: fn(&Context, Q, &Run<P>) -> Answer<R>) -> Self
    where
        Q: DeserializeOwned + Send + 'static,
        P: Serialize + 'static,
        R: Serialize + 'static,
    {
        self.add(route, move |context, request| async move {
            let question = question(request).await?;
            stream(Box::new(move |cancel, send| {
                let answer = work(&context, question, &Run::new(cancel, send));
                answer.map_or_else(Update::Problem, Update::<P, R>::Result).line()
            }))
            .await
        })
    }

    fn add<F>(self, route: &str, handle: impl Fn(Context, Request) -> F + Copy + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Reply> + Send + 'static,
    {
        let handler = move |State(lab): State<Arc<Lab>>, request: Request| {
            let wanted = request.headers().get(header::ACCEPT_LANGUAGE);
            let is_spanish = wanted.is_some_and(|wanted| wanted.as_bytes().starts_with(b"es"));
            handle(Context { lab, language: if is_spanish { Language::Spanish } else { Language::English } }, request)
        };
        Self(self.0.route(&format!("/api/{route}"), axum::routing::post(handler)))
    }

    pub(super) fn finish(self, lab: Lab) -> Router {
        self.0.with_state(Arc::new(lab))
    }
}

async fn body(request: Request, limit: usize) -> Result<Bytes, Refusal> {
    axum::body::to_bytes(request.into_body(), limit).await.map_err(|_| {
        let limit = limit >> 20;
        let message = text!("this is larger than the limit of {limit} MiB", "esto supera el límite de {limit} MiB");
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, message.into())
    })
}

async fn question<Q: DeserializeOwned>(request: Request) -> Result<Q, Refusal> {
    serde_json::from_slice(&body(request, MAX_BODY_BYTES).await?).map_err(malformed)
}

fn malformed(cause: impl std::fmt::Display) -> Refusal {
    let message = text!("this request cannot be read: {cause}", "no se puede leer esta petición: {cause}");
    Refusal(StatusCode::BAD_REQUEST, message.into())
}

fn broken() -> Text {
    text!(
        "Liza failed on this request; its terminal says why",
        "Liza falló con esta petición; su terminal dice por qué"
    )
}

async fn reply<A: Serialize>(answer: impl FnOnce() -> Answer<A> + Send + 'static) -> Reply {
    let work = move || answer().map(|answer| Json(answer).into_response());
    match tokio::task::spawn_blocking(work).await {
        Ok(answer) => answer.map_err(|problem| Refusal(StatusCode::UNPROCESSABLE_ENTITY, problem)),
        Err(_) => Err(Refusal(StatusCode::INTERNAL_SERVER_ERROR, broken().into())),
    }
}

/// Takes the flag that cancels it and a way to send a line, and gives its last line.
type Work = Box<dyn FnOnce(&AtomicBool, &(dyn Fn(String) + Sync)) -> String + Send>;

/// Cancels a run when it is dropped: when the page has gone, or the server is stopping.
struct Leash(Arc<AtomicBool>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

async fn stream(work: Work) -> Reply {
    let Ok(Ok(place)) = tokio::time::timeout(PATIENCE, RUNS.acquire()).await else {
        let message = text!(
            "the limit is {MAX_RUNS} runs at once: wait for one to end, or cancel it",
            "el límite es de {MAX_RUNS} tandas a la vez: espera a que acabe una, o cancélala"
        );
        return Err(Refusal(StatusCode::TOO_MANY_REQUESTS, message.into()));
    };
    let (sender, lines) = mpsc::channel(BACKLOG);
    let leash = Leash(Arc::default());
    let (cancel, updates) = (leash.0.clone(), sender.clone());
    let working = tokio::task::spawn_blocking(move || {
        let _place = place;
        work(&cancel, &|line| drop(updates.try_send(line)))
    });
    tokio::spawn(async move {
        let last = working.await.unwrap_or_else(|_| Update::<(), ()>::Problem(broken().into()).line());
        drop(sender.send(last).await);
    });
    let lines = ReceiverStream::new(lines).map(move |line| {
        let _held = &leash;
        Ok::<_, Infallible>(line)
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}
