//! A running `liza serve`, and requests to it.

use crate::desk::{Desk, has};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use ureq::http::{Request, Response};
use ureq::{Agent, Body};

pub struct Lab {
    pub desk: Desk,
    /// `127.0.0.1:PORT`.
    pub host: String,
    server: Child,
}

impl Lab {
    pub fn new() -> Self {
        Self::at(Desk::new(), "")
    }

    pub fn at(desk: Desk, options: &str) -> Self {
        let mut command = desk.command(&format!("serve --port 0 {options}"));
        let mut server = command.env("LIZA_HOME", desk.path("home")).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = greeting.split('/').nth(2).unwrap().into();
        Self { desk, host, server }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Response<Body> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.host));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let agent = Agent::from(Agent::config_builder().http_status_as_error(false).proxy(None).build());
        agent.run(request.body(body).unwrap()).unwrap()
    }

    pub fn post(&self, route: &str, question: &Value) -> Response<Body> {
        self.send("POST", &format!("/api/{route}"), &[], question.to_string().as_bytes())
    }

    #[track_caller]
    pub fn ask(&self, route: &str, question: Value) -> Value {
        json_of(self.post(route, &question), 200)
    }

    /// Each line of a long run, as it comes. Dropping this hangs up.
    #[track_caller]
    pub fn follow(&self, route: &str, question: Value) -> impl Iterator<Item = Value> + use<> {
        let response = self.post(route, &question);
        assert_eq!(response.status(), 200);
        BufReader::new(response.into_body().into_reader()).lines().map(|line| line.unwrap().parse().unwrap())
    }

    /// `RULES/NAME`, as the app holds it.
    #[track_caller]
    pub fn scenario(&self, name: &str) -> Value {
        let (rules, name) = name.split_once('/').unwrap();
        self.ask("scenario/open", json!({ "rules": rules, "name": name }))
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

#[track_caller]
pub fn json_of(mut response: Response<Body>, status: u16) -> Value {
    let text = response.body_mut().read_to_string().unwrap();
    assert_eq!(response.status(), status, "{text}");
    text.parse().unwrap()
}

/// Gives the problem, which must have this status and these words.
#[track_caller]
pub fn refused(response: Response<Body>, status: u16, phrase: &str) -> Value {
    let problem = json_of(response, status);
    says(&problem, phrase);
    problem
}

#[track_caller]
pub fn says(problem: &Value, phrase: &str) {
    has(problem["message"]["en"].as_str().unwrap_or_default(), &[phrase]);
}
