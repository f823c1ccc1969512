//! `cargo bench --bench host`: many joins and leaves, and then a full lobby under load. It fails past a limit.
//!
//! `LIZA_BIN` names another binary to measure. Memory is read from `/proc`, so this needs Linux.

#[allow(dead_code)]
#[path = "../tests/host/client.rs"]
mod client;

use client::{Client, dial, hello, order, with};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

const PLAYING: Duration = Duration::from_secs(30);
/// So that dungeons end, pay and are linked anew while others are played.
const SPEED: &str = "5";
const BETWEEN_ORDERS: Duration = Duration::from_millis(200);
const JOINS: usize = 1000;
/// More than the host remembers of those who have left.
const WARM_UP: usize = 300;

const MAX_P99_MS: f64 = 20.0;
const MAX_MIB: f64 = 100.0;
const MAX_GROWTH_MIB: f64 = 1.0;

struct Host {
    process: Child,
    address: SocketAddr,
    key: String,
    _home: tempfile::TempDir,
}

impl Host {
    fn start() -> Self {
        let (binary, home) = (std::env::var_os("LIZA_BIN"), tempfile::tempdir().unwrap());
        let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_liza").into()));
        command.args(["host", "--listen", "0", "--speed", SPEED]).env("LIZA_HOME", home.path());
        let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let link = lines.find(|line| line.contains("?host=")).unwrap();
        std::thread::spawn(move || lines.count());
        let (address, key) = (link.split('/').nth(2).unwrap().parse().unwrap(), link.rsplit('=').next().unwrap());
        Self { process, address, key: key.into(), _home: home }
    }

    fn join(&self, hello: Value) -> Client {
        Client::on(dial(self.address, 1, &[]).unwrap()).greet(hello).unwrap()
    }

    /// A figure of `/proc/PID/status`.
    fn mebibytes(&self, name: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// A fight, a place in the party, and how many of that player's orders have been accepted with this one.
type OrderId = (u64, usize, u64);

#[derive(Default)]
struct Log {
    sent: BTreeMap<OrderId, Instant>,
    /// When a frame first showed it.
    seen: BTreeMap<OrderId, Instant>,
    fights: usize,
    bytes: usize,
}

/// Uses each skill that is ready in turn, one order at a time. The leader starts one dungeon after another.
fn play(player: &mut Client, place: usize, end: Instant) -> Log {
    let (mut log, mut awaited) = (Log::default(), None);
    let mut due = Instant::now() + BETWEEN_ORDERS * player.id.as_u64().unwrap() as u32 / 16;
    let mut frame = Value::Null;
    if place == 0 {
        player.start("catacombs");
    }
    while Instant::now() < end + Duration::from_secs(1) {
        if let Ok((arrived, text)) = player.inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
            let message: Value = text.to_text().unwrap().parse().unwrap();
            log.bytes += text.len();
            match message["type"].as_str().unwrap() {
                "frame" => {
                    for (of, panel) in message["panels"].as_array().unwrap().iter().enumerate() {
                        let id = (message["fight"].as_u64().unwrap(), of, panel["orders"].as_u64().unwrap());
                        log.seen.entry(id).or_insert(arrived);
                        awaited.take_if(|awaited| *awaited == id);
                    }
                    frame = message;
                }
                // The target has just fallen, or the fight is over.
                "refused" if message["request"] == "order" => _ = log.sent.remove(&awaited.take().unwrap()),
                "ended" => {
                    frame = Value::Null;
                    if place == 0 {
                        log.fights += 1;
                        player.start("catacombs");
                    }
                }
                "refused" | "goodbye" => panic!("{message}"),
                _ => {}
            }
            continue;
        }
        due += BETWEEN_ORDERS;
        let panel = &frame["panels"][place];
        let ready = panel["skills"].as_array().into_iter().flatten().filter(|skill| skill["targets"] != json!([]));
        if let Some(skill) = ready.cycle().nth(log.sent.len() % 12).filter(|_| awaited.is_none() && due < end) {
            let id = (frame["fight"].as_u64().unwrap(), place, panel["orders"].as_u64().unwrap() + 1);
            log.sent.insert(*awaited.insert(id), Instant::now());
            player.send(order(panel["unit"].as_str().unwrap(), json!({ "do": "use", "ability": skill["id"] })));
        }
    }
    log
}

/// Milliseconds from each order's sending until the last member of the party had it, in rising order.
fn delays(logs: &[Log]) -> Vec<f64> {
    let mut delays = Vec::new();
    for party in logs.chunks(4) {
        for (id, sent) in party.iter().flat_map(|log| &log.sent) {
            let delay = |log: &Log| log.seen.get(id).map_or(f64::INFINITY, |seen| (*seen - *sent).as_secs_f64() * 1e3);
            delays.push(party.iter().map(delay).fold(0.0, f64::max));
        }
    }
    delays.sort_by(f64::total_cmp);
    delays
}

/// Each with a new token. Half leave, and half just drop.
fn come_and_go(host: &Host, numbers: std::ops::Range<usize>) {
    for number in numbers {
        let mut visitor = host.join(hello(&format!("Visitor {number}")));
        visitor.expect("sheet");
        visitor.say("hello").hears("hello");
        if number % 2 == 1 {
            visitor.send(json!({ "type": "leave" })).is_sent_away("left");
        }
    }
}

fn main() -> ExitCode {
    let host = Host::start();
    let mut players = vec![host.join(with(hello("Owner"), "host_key", &*host.key))];
    let guest = |number| host.join(hello(&format!("Guest {number}")));
    players.extend((1..8).map(guest));
    // First, or the memory that fights give back would hide a leak.
    come_and_go(&host, 0..WARM_UP);
    let before = host.mebibytes("VmRSS");
    come_and_go(&host, WARM_UP..WARM_UP + JOINS);
    let after = host.mebibytes("VmRSS");
    println!("{JOINS} joins and leaves: {before:.1} MiB before, {after:.1} MiB after (limit {MAX_GROWTH_MIB} more)");

    players.iter().for_each(|player| _ = player.inbox.try_iter().count());
    players.extend((8..16).map(guest));
    for (leader, others) in players.chunks_mut(4).filter_map(|party| party.split_first_mut()) {
        others.iter_mut().for_each(|other| leader.recruit(other));
    }
    let end = Instant::now() + PLAYING;
    let logs: Vec<_> = std::thread::scope(|scope| {
        let spawn = |(at, player)| scope.spawn(move || play(player, at % 4, end));
        Vec::from_iter(players.iter_mut().enumerate().map(spawn)).into_iter().map(|it| it.join().unwrap()).collect()
    });
    let delays = delays(&logs);
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|rank| delays[(delays.len() as f64 * rank).ceil() as usize - 1]);
    let (orders, fights) = (delays.len(), logs.iter().map(|log| log.fights).sum::<usize>());
    let traffic = logs.iter().map(|log| log.bytes).sum::<usize>() as f64 / 1024.0 / 16.0 / PLAYING.as_secs_f64();
    println!(
        "16 players in 4 dungeons: {orders} orders, {fights} dungeons finished, {traffic:.0} KiB/s to each player"
    );
    println!("order to broadcast: median {median:.2} ms, p99 {p99:.2} ms (limit {MAX_P99_MS}), worst {worst:.2} ms");
    let peak = host.mebibytes("VmHWM");
    println!("peak memory: {peak:.1} MiB (limit {MAX_MIB})");
    ExitCode::from(u8::from(p99 >= MAX_P99_MS || peak >= MAX_MIB || after - before >= MAX_GROWTH_MIB))
}
