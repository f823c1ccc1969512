//! The fights that are going on: beginning them, orders, leaving, and their ends.

use super::Lobby;
use super::chores::Owner;
use super::instance::{Instance, Running};
use crate::campaign::{Spoils, with_name};
use crate::protocol::{FightKind, PlayerId, Report};
use crate::{Outcome, refuse, secrets};
use liza_lab::Replay;
use liza_lab::live::{Live, Order};
use liza_lang::text;
use liza_rules::{Error, Scenario};
use std::sync::Arc;
use std::time::Instant;

pub(super) fn no_fight() -> Error {
    Error::new(text!("you are in no fight", "no estás en ningún combate"))
}

impl Lobby {
    pub(super) fn fight_of(&self, id: PlayerId) -> Option<u32> {
        let has_them = |instance: &Instance| instance.members.iter().any(|member| member.player == id);
        self.instances.iter().find(|(_, instance)| has_them(instance)).map(|(fight, _)| *fight)
    }

    pub(super) fn check_free(&self, id: PlayerId) -> Outcome {
        let name = &self.players[&id].name;
        self.fight_of(id).map_or(Ok(()), |_| refuse(text!("{name} is in a fight", "{name} está en un combate")))
    }

    /// If the rules refuse the scenario, each member is told so in answer to `request`.
    pub(super) fn begin(
        &mut self,
        instance: Instance,
        scenario: impl FnOnce() -> Outcome<Scenario> + Send + 'static,
        patience: u64,
        request: &'static str,
    ) {
        let fight = self.next_id();
        let units: Vec<_> = instance.members.iter().flat_map(|member| member.units.clone()).collect();
        instance.members.iter().for_each(|member| self.drop_challenge(member.player));
        self.instances.insert(fight, instance);
        let link = move || {
            let scenario = scenario()?;
            let live = Live::start(&scenario, secrets::seed()?, &units, patience);
            Ok((live.map_err(|error| with_name(error, &scenario))?, units))
        };
        self.chores.add(Owner::Fight(fight), link, move |lobby, linked| {
            let Some(mut instance) = lobby.instances.remove(&fight) else { return };
            lobby.is_stale = true;
            match linked {
                Ok((mut live, units)) => {
                    // Those who are here take their units back as they are sent the fight.
                    let is_played = |unit: &&String| {
                        instance
                            .members
                            .iter()
                            .any(|it| it.units.contains(unit) && lobby.players[&it.player].is_online())
                    };
                    units
                        .iter()
                        .filter(|unit| !is_played(unit))
                        .for_each(|it| _ = live.order(it, Order::Auto { on: true }));
                    instance.running = Some(Running::new(live));
                    instance.broadcast(fight, &lobby.players, lobby.settings.speed);
                    lobby.instances.insert(fight, instance);
                }
                Err(error) => {
                    instance.members.iter().for_each(|it| lobby.complain(it.player, request, Err(error.clone())))
                }
            }
        });
    }

    pub(super) fn play_all(&mut self, now: Instant) {
        let mut over = Vec::new();
        for (&fight, instance) in &mut self.instances {
            instance.catch_up(now, self.settings.speed);
            instance.broadcast(fight, &self.players, self.settings.speed);
            over.extend(instance.running.take_if(|it| it.live.outcome().is_some()).map(|it| (fight, it.live)));
        }
        over.into_iter().for_each(|(fight, live)| self.settle(fight, live.into()));
    }

    pub(super) fn order(&mut self, id: PlayerId, unit: &str, order: Order) -> Outcome {
        let (fight, speed) = (self.fight_of(id).ok_or_else(no_fight)?, self.settings.speed);
        let instance = self.instances.get_mut(&fight).ok_or_else(no_fight)?;
        if !instance.members.iter().any(|member| member.player == id && member.units.iter().any(|own| own == unit)) {
            return refuse(text!("you do not play the unit `{unit}`", "no juegas con la unidad `{unit}`"));
        }
        instance.catch_up(Instant::now(), speed);
        let Some(running) = &mut instance.running else {
            return refuse(text!("the fight is not running", "el combate no está en marcha"));
        };
        running.live.order(unit, order)?;
        running.shown = None;
        instance.broadcast(fight, &self.players, speed);
        Ok(())
    }

    /// A policy plays the player's units until they have been sent the fight again.
    pub(super) fn stand_in(&mut self, id: PlayerId) {
        for instance in self.instances.values_mut() {
            let Some(member) = instance.members.iter_mut().find(|member| member.player == id) else { continue };
            member.is_following = false;
            instance.running.iter_mut().for_each(|running| member.hand_over(&mut running.live, true));
        }
    }

    pub(super) fn leave_fight(&mut self, id: PlayerId) {
        self.stand_in(id);
        self.instances.retain(|fight, instance| {
            instance.members.retain(|member| member.player != id);
            if instance.members.is_empty() {
                self.chores.cancel(Owner::Fight(*fight));
            }
            !instance.members.is_empty()
        });
    }

    /// Rewards are saved before anybody is told that the fight has ended.
    fn settle(&mut self, fight: u32, live: Arc<Live>) {
        let instance = &self.instances[&fight];
        let rewarded = instance.members.iter().filter(|_| instance.activity.kind == FightKind::Dungeon);
        let heroes: Vec<_> = rewarded.map(|it| (it.player, it.units[0].clone(), self.character(it.player))).collect();
        let (campaign, played) = (self.campaign.clone(), live.clone());
        let reckon = move || {
            let spoils = |(id, unit, character): (_, String, _)| (id, campaign.spoils(&character, &played, &unit));
            Ok((Replay { events: Vec::new(), ..played.replay() }, heroes.into_iter().map(spoils).collect::<Vec<_>>()))
        };
        self.chores.add(Owner::Fight(fight), reckon, move |lobby, reckoned| {
            let Some(instance) = lobby.instances.remove(&fight) else { return };
            lobby.is_stale = true;
            match reckoned {
                Ok((replay, spoils)) => lobby.end(fight, &instance, &live, &replay, spoils),
                Err(error) => {
                    instance.members.iter().for_each(|it| lobby.complain(it.player, "start", Err(error.clone())))
                }
            }
        });
    }

    fn end(
        &mut self,
        fight: u32,
        instance: &Instance,
        live: &Arc<Live>,
        replay: &Replay,
        mut spoils: Vec<(PlayerId, Outcome<Spoils>)>,
    ) {
        for member in &instance.members {
            let id = member.player;
            let won = spoils.extract_if(.., |(of, _)| *of == id).next().map(|(_, spoils)| self.award(id, spoils?));
            let reward = won.and_then(|won| won.map_err(|error| self.complain(id, "start", Err(error))).ok());
            let Replay { winner, ending, fault, seconds, seed, .. } = replay.clone();
            let has_won = winner.as_ref() == Some(&replay.sides[member.side].name);
            self.player_mut(id).last_fight = Some(live.clone());
            self.tell(id, &Report::Ended { fight, winner, has_won, ending, fault, seconds, seed, reward });
        }
        let (name, party, seconds) = (&instance.activity.name, &replay.sides[0].name, replay.seconds.round());
        self.note(match (&replay.fault, &replay.winner) {
            (Some(fault), _) => text!(
                "{name}: the rules failed: {why}",
                "{name}: las reglas fallaron: {why}",
                name = name,
                why = fault.message
            ),
            (_, side) if instance.activity.kind == FightKind::Dungeon && side.as_ref() != Some(party) => text!(
                "{name}: {party} failed after {seconds} s.",
                "{name}: derrota de {party} tras {seconds} s.",
                name = name
            ),
            (_, Some(side)) => text!(
                "{name}: won by {side} in {seconds} s.",
                "{name}: victoria de {side} en {seconds} s.",
                name = name
            ),
            _ => text!("{name}: a draw after {seconds} s.", "{name}: empate tras {seconds} s.", name = name),
        });
    }

    pub(super) fn send_replay(&mut self, id: PlayerId) -> Outcome {
        let Some(live) = self.players[&id].last_fight.clone() else {
            return refuse(text!("you have not finished a fight yet", "todavía no has terminado ningún combate"));
        };
        let write = move || {
            let (Replay { scenario, seed, .. }, json) = (live.replay(), live.file().ok_or_else(no_fight)?);
            let name = format!("{}-{seed}.json", liza_rules::fold(&scenario.id));
            Ok(Report::Replay { name: &name, json: &json }.json())
        };
        self.chores.add(Owner::Player(id), write, move |lobby, json| {
            lobby.complain(id, "save_replay", json.map(|json| lobby.players[&id].send(&json)));
        });
        Ok(())
    }
}
