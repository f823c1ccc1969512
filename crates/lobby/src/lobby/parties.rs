//! Parties and invitations.

use super::Lobby;
use crate::protocol::{MAX_PARTY, Party, PlayerId, Report};
use crate::{Outcome, refuse};
use liza_lang::{Text, text};
use liza_rules::Error;

pub(super) fn no_party() -> Error {
    Error::new(text!("you are in no party", "no estás en ningún grupo"))
}

fn full() -> Text {
    text!("the party is full: it holds {MAX_PARTY}", "el grupo está lleno: caben {MAX_PARTY}")
}

impl Lobby {
    pub(super) fn party_of(&self, id: PlayerId) -> Option<&Party> {
        self.parties.iter().find(|party| party.members.contains(&id))
    }

    /// The position of the party that the player leads; `None` if they are in none.
    pub(super) fn led_by(&self, id: PlayerId) -> Outcome<Option<usize>> {
        match self.parties.iter().position(|party| party.members.contains(&id)) {
            Some(at) if self.parties[at].leader != id => {
                refuse(text!("only the party's leader can do that", "solo quien lidera el grupo puede hacer eso"))
            }
            found => Ok(found),
        }
    }

    /// A leader whom nobody has joined yet is free to join another.
    fn has_company(&self, id: PlayerId) -> bool {
        self.party_of(id).is_some_and(|party| party.members.len() > 1)
    }

    pub(super) fn invite(&mut self, id: PlayerId, other: PlayerId) -> Outcome {
        let (led, name) = (self.led_by(id)?, &self.reachable(id, other)?.name);
        if self.has_company(other) {
            return refuse(text!("{name} is in a party already", "{name} ya está en un grupo"));
        }
        let Some(party) = led.map(|at| &mut self.parties[at]) else {
            let party = Party { id: self.next_id(), leader: id, members: vec![id], invited: vec![other] };
            self.parties.push(party);
            return Ok(());
        };
        if party.members.len() == MAX_PARTY {
            return refuse(full());
        }
        party.invited.retain(|invited| *invited != other);
        party.invited.push(other);
        Ok(())
    }

    pub(super) fn answer_invitation(&mut self, id: PlayerId, party: u32, accept: bool) -> Outcome {
        let Some(found) = self.parties.iter().find(|it| it.id == party && it.invited.contains(&id)) else {
            return refuse(text!("you have no invitation to that party", "no tienes invitación para ese grupo"));
        };
        if !accept {
            let name = &self.players[&id].name;
            let message = text!("{name} has declined your invitation.", "{name} ha rechazado tu invitación.");
            self.tell(found.leader, &Report::Notice { message });
            self.change_party(party, |party| party.invited.retain(|invited| *invited != id));
            return Ok(());
        }
        if found.members.len() == MAX_PARTY {
            return refuse(full());
        }
        let leader = found.leader;
        self.leave_party(id);
        self.change_party(party, |party| party.members.push(id));
        [id, leader].into_iter().for_each(|id| self.withdraw_invitations(id));
        Ok(())
    }

    pub(super) fn withdraw_invitations(&mut self, to: PlayerId) {
        self.parties.iter_mut().for_each(|party| party.invited.retain(|invited| *invited != to));
        self.disband_empty();
    }

    pub(super) fn dismiss(&mut self, id: PlayerId, other: PlayerId) -> Outcome {
        let (party, name) = (&self.parties[self.led_by(id)?.ok_or_else(no_party)?], &self.other(id, other)?.name);
        if party.invited.contains(&other) {
            self.change_party(party.id, |party| party.invited.retain(|invited| *invited != other));
            return Ok(());
        }
        if !party.members.contains(&other) {
            return refuse(stranger(name));
        }
        // It would cost them the run's rewards.
        if self.is_in_dungeon_of(party.id, other) {
            return refuse(text!(
                "nobody can be dismissed during a dungeon",
                "no se puede echar a nadie durante una mazmorra"
            ));
        }
        let message = text!("You have been dismissed from the party.", "Te han echado del grupo.");
        self.tell(other, &Report::Notice { message });
        self.leave_party(other);
        Ok(())
    }

    pub(super) fn promote(&mut self, id: PlayerId, other: PlayerId) -> Outcome {
        let (at, name) = (self.led_by(id)?.ok_or_else(no_party)?, &self.reachable(id, other)?.name);
        if !self.parties[at].members.contains(&other) {
            return refuse(stranger(name));
        }
        self.parties[at].leader = other;
        Ok(())
    }

    fn is_in_dungeon_of(&self, party: u32, id: PlayerId) -> bool {
        self.fight_of(id).is_some_and(|fight| self.instances[&fight].party == Some(party))
    }

    /// Its dungeon too. The longest-standing member leads next.
    pub(super) fn leave_party(&mut self, id: PlayerId) {
        let Some(party) = self.party_of(id).map(|party| party.id) else { return };
        if self.is_in_dungeon_of(party, id) {
            self.leave_fight(id);
        }
        self.change_party(party, |party| {
            party.members.retain(|member| *member != id);
            party.leader = party.members.first().copied().filter(|_| party.leader == id).unwrap_or(party.leader);
        });
    }

    fn change_party(&mut self, id: u32, change: impl FnOnce(&mut Party)) {
        if let Some(party) = self.parties.iter_mut().find(|party| party.id == id) {
            change(party);
        }
        self.disband_empty();
    }

    fn disband_empty(&mut self) {
        self.parties.retain(|party| !party.members.is_empty() && party.members.len() + party.invited.len() > 1);
    }
}

fn stranger(name: &str) -> Text {
    text!("{name} is not in your party", "{name} no está en tu grupo")
}
