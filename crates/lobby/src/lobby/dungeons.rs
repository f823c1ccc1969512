//! Entering a dungeon.

use super::Lobby;
use super::instance::{Instance, Member};
use crate::Outcome;
use crate::campaign::hero_id;
use crate::protocol::{Activity, FightKind, PlayerId};

impl Lobby {
    pub(super) fn start_dungeon(&mut self, id: PlayerId, dungeon: &str) -> Outcome {
        // One whom nobody has joined yet goes alone, so that joining another party does not end the run.
        let party = self.led_by(id)?.map(|at| &self.parties[at]).filter(|party| party.members.len() > 1);
        let players = party.map_or(vec![id], |party| party.members.clone());
        players.iter().try_for_each(|id| self.check_free(*id))?;
        let (campaign, (dungeon, name)) = (self.campaign.clone(), self.campaign.find_dungeon(dungeon)?);
        let heroes: Vec<_> = players.iter().map(|id| (self.players[id].name.clone(), self.character(*id))).collect();
        let instance = Instance {
            activity: Activity { kind: FightKind::Dungeon, name },
            party: party.map(|party| party.id),
            members: players.iter().enumerate().map(|(place, id)| Member::new(*id, 0, vec![hero_id(place)])).collect(),
            creatures: Vec::new(),
            running: None,
        };
        self.begin(instance, move || campaign.dungeon(dungeon, &heroes), 0, "start");
        Ok(())
    }
}
