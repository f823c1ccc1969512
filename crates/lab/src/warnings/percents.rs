//! Modifiers such as `percent.atk = 20`, which was meant as 20% and is 2000%.

use super::{Finding, address, chances, subject};
use liza_lang::{Diagnostic, Text, text};
use liza_rules::{Concern, Holder, Layer, Rules};
use std::ops::Range;
use std::sync::Arc;

/// Below it a stat changes its sign. Above it, 5% is likelier than six times as much.
const LIKELY: Range<f64> = -1.0..5.0;

pub(super) fn find(rules: &Arc<Rules>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, status) in rules.statuses.iter().enumerate() {
        let holder = Holder::Status(index);
        let percents = status.modifiers.iter().filter(|modifier| modifier.layer == Layer::Percent);
        let constants = percents.filter_map(|modifier| chances::constant(&modifier.amount, holder, rules));
        for (share, span) in constants.filter(|(share, _)| !LIKELY.contains(share)) {
            let (path, percent) = (address(holder, rules), (share * 100.0).round());
            let id = path[1];
            let message = text!("`{id}` changes a stat by {percent}%", "`{id}` cambia un atributo un {percent} %");
            let help = *Diagnostic::nowhere(Text::default()).suggest_share(share).help.unwrap_or_default();
            findings.push(Finding::new(Concern::Percent, subject(&path), rules, span, (message, help)));
        }
    }
    findings
}
