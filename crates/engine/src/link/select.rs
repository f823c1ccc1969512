//! Loops, picks and sums over a selector.

use super::Linker;
use super::flow::Var;
use super::groups::{Each, Members};
use super::known::Set;
use super::op::{FOREVER, Label, ONE, Value, ZERO};
use super::script::Actor;
use crate::program::{EXHAUSTED, Ranking, Service};
use liza_lang::ir::{Aggregate, Expr, Order, RollKind, Selector};
use liza_lang::math::{Binary, Compare};

/// Candidates that the running fight holds.
#[derive(Clone, Copy)]
pub(super) struct Pile {
    pub selector: usize,
    ranking: Ranking,
    possible: Option<Set>,
}

impl<'a> Linker<'a> {
    /// Opens a pile for the body, which offers candidates and then takes them.
    pub(super) fn with_pile(&mut self, ranking: Ranking, possible: Option<Set>, body: impl FnOnce(&mut Self, Pile)) {
        let selector = self.depth.selectors;
        self.depth.selectors += 1;
        self.pass.tables.selectors = self.pass.tables.selectors.max(self.depth.selectors);
        self.call(Service::Open { selector }, &[]);
        body(self, Pile { selector, ranking, possible });
        self.depth.selectors -= 1;
    }

    pub(super) fn offer(&mut self, pile: Pile, item: Value, keys: &[Value]) {
        self.call(Service::Offer { selector: pile.selector }, &[&[item], keys].concat());
    }

    /// Writes the body for the best candidate that is left, if there is one.
    fn take_one(&mut self, Pile { selector, ranking, possible }: Pile, body: impl FnOnce(&mut Self, Value)) {
        let stream = match ranking {
            Ranking::Listed => 0,
            Ranking::Weighted => self.live_stream("pick"),
            Ranking::Lowest | Ranking::Random => self.live_stream("tie"),
        };
        let item = self.ask(Service::Next { selector, ranking, stream }, &[self.actor.source]);
        self.when(item, Compare::Unequal, EXHAUSTED, |this| {
            let item = possible.map_or(item, |possible| this.narrow(item, possible));
            body(this, item);
        });
    }

    /// Takes 1 from what is left, if there is a limit, or jumps if less than that is.
    pub(super) fn count_down(&mut self, left: Option<Var>, spent: Label) {
        if let Some(left) = left {
            let before = self.get(left);
            self.need(before, Compare::AtLeast, ONE, spent);
            self.update(left, Binary::Subtract, ONE);
        }
    }

    pub(super) fn take_each(&mut self, pile: Pile, most: Option<Value>, body: Each<'_, 'a>) {
        let left = most.map(|most| self.var(most));
        self.repeat(|this, out| {
            this.count_down(left, out);
            this.block(|this, again| {
                this.take_one(pile, |this, item| {
                    body(this, item);
                    this.jump(again);
                });
                this.jump(out);
            });
        });
    }

    pub(super) fn keys(&mut self, selector: &'a Selector) -> Vec<Value> {
        match &selector.order {
            Order::Listed => Vec::new(),
            Order::Lowest(keys) => self.values(keys),
            Order::Weighted(weight) => vec![self.value(weight)],
        }
    }

    /// Offers every candidate before `then` takes any.
    fn pile_up(&mut self, selector: &'a Selector, members: &Members, then: impl FnOnce(&mut Self, Pile)) {
        let ranking = match &selector.order {
            Order::Listed => Ranking::Listed,
            Order::Lowest(keys) if keys.is_empty() => Ranking::Random,
            Order::Lowest(_) => Ranking::Lowest,
            Order::Weighted(_) => Ranking::Weighted,
        };
        self.with_pile(ranking, self.possible(members), |this, pile| {
            let mut has_any = false;
            this.each_of(selector, members, true, &mut |this, item| {
                let keys = this.keys(selector);
                this.offer(pile, item, &keys);
                has_any = true;
            });
            if has_any {
                then(this, pile);
            }
        });
    }

    /// Whether there is nothing to rank.
    fn is_single(&self, selector: &Selector, members: &Members) -> bool {
        !self.plain && self.most(members).is_some_and(|most| most <= 1) && !matches!(selector.order, Order::Weighted(_))
    }

    pub(super) fn for_each(&mut self, selector: &'a Selector, body: &mut dyn FnMut(&mut Self)) {
        let members = self.members(&selector.group);
        let most = selector.take.as_ref().map(|take| self.value(take));
        let mut visit = |this: &mut Self, item: Value| {
            this.bind(selector, item);
            body(this);
        };
        let is_listed = matches!(selector.order, Order::Listed);
        let is_few = self.most(&members).is_some_and(|count| self.unrolls(count, false));
        match members {
            _ if self.is_single(selector, &members) => self.each_of(selector, &members, false, &mut |this, item| {
                this.keys(selector);
                this.when(most.unwrap_or(ONE), Compare::AtLeast, ONE, |this| visit(this, item));
            }),
            Members::Range(..) | Members::Held(_) if is_listed && selector.filter.is_none() => {
                self.each_of(selector, &members, false, &mut visit);
            }
            // Through a pile, the body would be written for every unit with anything that any of them holds.
            Members::Held(_) if is_listed && !self.plain => {
                self.switch(self.actor.source, self.rows_of(self.actor.source).iter(), |this, row| {
                    let actor = Actor { source: row.into(), ..this.actor };
                    this.acting(actor, |this| this.sift_then_visit(selector, &members, &mut visit));
                });
            }
            _ if is_listed && is_few => self.sift_then_visit(selector, &members, &mut visit),
            _ if is_few
                && most.is_none()
                && matches!(selector.order, Order::Lowest(_))
                && self.most(&members) == Some(2) =>
            {
                self.visit_pair(selector, &members, &mut visit);
            }
            _ => self.pile_up(selector, &members, |this, pile| this.take_each(pile, most, &mut visit)),
        }
    }

    /// Without a pile, for members that are all constants.
    fn sift_then_visit(&mut self, selector: &'a Selector, members: &Members, visit: Each<'_, 'a>) {
        let items = self.constants(members);
        let mut sifted = Vec::new();
        self.unrolled(items, |this, item| {
            let passes = this.var(ZERO);
            this.sift(selector, members, item, &mut |this, _| this.set(passes, ONE));
            sifted.push((item, this.get(passes)));
        });
        self.unrolled(sifted, |this, (item, passes)| {
            this.when(passes, Compare::Unequal, false, |this| visit(this, item))
        });
    }

    /// Without a pile, for two constants that are ranked.
    fn visit_pair(&mut self, selector: &'a Selector, members: &Members, visit: Each<'_, 'a>) {
        let Order::Lowest(exprs) = &selector.order else { unreachable!("the caller has looked") };
        let [first, second] = [0, 1].map(|at| {
            let (item, passes) = (self.constants(members)[at], self.var(ZERO));
            let keys: Vec<_> = exprs.iter().map(|_| self.unset_var()).collect();
            self.sift(selector, members, item, &mut |this, _| {
                this.set(passes, ONE);
                keys.iter().zip(this.keys(selector)).for_each(|(key, value)| this.set(*key, value));
            });
            (item, self.get(passes), keys)
        });
        let are_in_order = self.passes(|this, swapped| {
            this.block(|this, in_order| {
                [first.1, second.1].into_iter().for_each(|passes| this.need(passes, Compare::Unequal, false, in_order));
                for (first, second) in first.2.iter().zip(&second.2) {
                    let (first, second) = (this.get(*first), this.get(*second));
                    this.branch(first, Compare::Less, second, true, in_order);
                    this.branch(second, Compare::Less, first, true, swapped);
                }
                let drawn = this.roll(RollKind::Whole, "tie", &[ONE, 2.into()]);
                this.need(drawn, Compare::Equal, ONE, swapped);
            });
        });
        let turns = vec![(&second, Some(false)), (&first, None), (&second, Some(true))];
        self.unrolled(turns, |this, ((item, passes, _), only_if)| {
            this.block(|this, skipped| {
                only_if.into_iter().for_each(|truth| this.need(are_in_order, Compare::Equal, truth, skipped));
                this.need(*passes, Compare::Unequal, false, skipped);
                visit(this, *item);
            });
        });
    }

    pub(super) fn pick(&mut self, selector: &'a Selector) -> Value {
        let (members, picked) = (self.members(&selector.group), self.unset_var());
        self.block(|this, done| {
            let give = |this: &mut Self, item| {
                this.set(picked, item);
                this.jump(done);
            };
            if this.is_single(selector, &members) {
                this.each_of(selector, &members, true, &mut |this, item| {
                    this.keys(selector);
                    give(this, item);
                });
            } else {
                this.try_favourite(selector, &members, &mut { give });
                this.pile_up(selector, &members, |this, pile| this.take_one(pile, give));
            }
            this.set(picked, ZERO);
        });
        self.get(picked)
    }

    /// The least or the greatest of nothing is 0.
    pub(super) fn aggregate(&mut self, how: Aggregate, selector: &'a Selector, each: Option<&'a Expr>) -> Value {
        let (start, binary) = match how {
            Aggregate::Min => (FOREVER, Binary::Min),
            Aggregate::Max => (Value::Const(f64::NEG_INFINITY), Binary::Max),
            _ => (ZERO, Binary::Add),
        };
        let result = self.var(start);
        self.block(|this, done| {
            let mut add = |this: &mut Self| {
                if how == Aggregate::Any {
                    this.set(result, ONE);
                    return this.jump(done);
                }
                let (value, before) = (each.map_or(ONE, |each| this.value(each)), this.get(result));
                let after = this.binary(binary, value, before);
                this.set(result, after);
            };
            match selector.order {
                Order::Listed => this.each_candidate(selector, true, &mut |this, _| add(this)),
                _ => this.for_each(selector, &mut add),
            }
        });
        if start != ZERO {
            let found = self.get(result);
            self.when(found, Compare::Equal, start, |this| this.set(result, ZERO));
        }
        self.get(result)
    }
}
