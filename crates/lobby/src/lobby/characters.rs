//! Changes to a player's character.

use super::Lobby;
use super::chores::Owner;
use crate::Outcome;
use crate::campaign::{Character, Spoils};
use crate::protocol::{Build, PlayerId, Report, Reward, Sheet};
use liza_lang::text;

impl Lobby {
    pub(super) fn character(&self, id: PlayerId) -> Character {
        self.players[&id].saved.character.clone().unwrap_or_else(|| self.campaign.newcomer().0.clone())
    }

    pub(super) fn send_sheet(&mut self, id: PlayerId) {
        let campaign = self.campaign.clone();
        let Some(mut character) = self.players[&id].saved.character.clone() else {
            return self.show(id, &campaign.newcomer().1);
        };
        if !self.chores.has_room(Owner::Player(id)) {
            return;
        }
        let before = character.clone();
        // The rules may have changed since it was saved.
        let draw = move || match campaign.sheet(&character) {
            Ok(sheet) => Ok((sheet, None)),
            Err(error) => {
                campaign.reset(&mut character)?;
                Ok((campaign.sheet(&character)?, Some((character, error))))
            }
        };
        self.chores.add(Owner::Player(id), draw, move |lobby, drawn| match drawn {
            Ok(_) if lobby.character(id) != before => lobby.send_sheet(id),
            Ok((sheet, reset)) => {
                if let Some((character, error)) = reset {
                    lobby.player_mut(id).saved.character = Some(character);
                    let message = text!(
                        "Your points have been given back, as these rules refuse your build: {why}",
                        "Se te han devuelto los puntos, porque estas reglas rechazan tu configuración: {why}",
                        why = error.message()
                    );
                    lobby.tell(id, &Report::Notice { message });
                }
                lobby.show(id, &sheet);
            }
            Err(error) => lobby.complain(id, "hello", Err(error)),
        });
    }

    fn show(&mut self, id: PlayerId, sheet: &Sheet) {
        let player = self.player_mut(id);
        (player.level, player.weapon) = (sheet.level, sheet.weapons.get(sheet.build.weapon).map(|it| it.name.clone()));
        self.is_stale = true;
        self.tell(id, &Report::Sheet(sheet));
    }

    pub(super) fn rebuild(&mut self, id: PlayerId, mut build: Build) -> Outcome {
        self.check_free(id)?;
        build.talents.retain(|_, rank| *rank > 0);
        let (campaign, wanted) = (self.campaign.clone(), Character { build, ..self.character(id) });
        let check = move || Ok((campaign.sheet(&wanted)?, wanted));
        self.chores.add(Owner::Player(id), check, move |lobby, checked| {
            let outcome = checked.and_then(|(sheet, wanted)| {
                // Whatever has been won meanwhile only allows more.
                let character = Character { build: wanted.build.clone(), ..lobby.character(id) };
                let is_current = character == wanted;
                lobby.save(id, |saved| saved.character = Some(character))?;
                if is_current {
                    lobby.show(id, &sheet)
                } else {
                    lobby.send_sheet(id)
                }
                Ok(())
            });
            lobby.complain(id, "build", outcome);
        });
        Ok(())
    }

    pub(super) fn award(&mut self, id: PlayerId, spoils: Spoils) -> Outcome<Reward> {
        let mut character = self.character(id);
        character.take(&spoils);
        self.save(id, |saved| saved.character = Some(character))?;
        self.send_sheet(id);
        Ok(spoils.reward)
    }
}
