//! A program as text.

use super::{Code, Other, Program};
use std::fmt::Write;

impl Program {
    pub fn listing(&self) -> String {
        let (sources, mut text) = (&self.scenario.rules.sources, String::new());
        for (address, value) in self.memory.iter().enumerate().skip(self.position) {
            _ = writeln!(text, "[{address}] = {value}");
        }
        let mut jobs = self.jobs.iter().enumerate().peekable();
        for (at, (code, site)) in self.code.iter().zip(&self.sites).enumerate() {
            while let Some((job, _)) = jobs.next_if(|(_, job)| job.start as usize == at) {
                _ = writeln!(text, "job {job}:");
            }
            let code = match code {
                Code::Other(Other::Call(call)) => format!("{:?}", self.calls[*call as usize]),
                Code::Other(other) => format!("{other:?}"),
                _ => format!("{code:?}"),
            };
            let script: String = sources.slice(site.span).lines().take(1).flat_map(str::chars).take(60).collect();
            _ = writeln!(text, "{at:6} {code:60} # {script}");
        }
        text
    }
}
