//! A whole collection as JSON, out and in.

use super::collection::check_team;
use super::turn::Turn;
use super::{MAX_CREATURES, Player, beginning, cannot_write};
use crate::store::{Profile, Stored};
use crate::{Book, Creature, refusal};
use liza_lang::{Diagnostic, Span, Text, text};
use liza_rules::Error;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use ts_rs::TS;

pub const MAX_IMPORT_BYTES: usize = 128 << 20;
const KIND: &str = "domsters_collection";
const FORMAT: u32 = 1;
const MAX_SEED_BYTES: usize = 64;

/// A player's own collection, or one that has been checked to be legal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Export(Contents);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    kind: String,
    format: u32,
    player: Profile,
    creatures: Vec<Kept>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kept {
    id: u32,
    creature: Creature,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CollectionImported")]
pub struct Imported {
    pub creatures: usize,
    pub coins: u32,
    /// The name of the file, beside the database, that holds the collection that was replaced.
    pub backup: Option<String>,
}

impl Export {
    /// `name` is what messages call the file.
    pub fn read(book: &Book, name: &str, bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Heading {
            kind: Option<String>,
            format: Option<u32>,
        }
        let blame = |fault: Text| Error::new(text!("`{name}` {fault}", "`{name}` {fault}", fault = fault));
        let broken = |cause: serde_json::Error| match cause.line() {
            line if cause.is_eof() => blame(text!("is cut short at line {line}", "está cortado en la línea {line}")),
            _ => blame(text!("is not a sound export: {cause}", "no es una copia válida: {cause}")),
        };
        if bytes.len() > MAX_IMPORT_BYTES {
            let limit = MAX_IMPORT_BYTES >> 20;
            return Err(blame(text!("is larger than the limit of {limit} MiB", "supera el límite de {limit} MiB")));
        }
        let (json, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        if json.trim().is_empty() {
            return Err(blame(text!("is empty", "está vacío")));
        }
        if is_garbled {
            return Err(blame(text!("is not UTF-8 text", "no es texto UTF-8")));
        }
        match serde_json::from_str(&json).map_err(broken)? {
            Heading { kind, .. } if kind.as_deref() != Some(KIND) => {
                return Err(blame(text!(
                    "is not an export of a DOMsters collection",
                    "no es una copia de una colección de DOMsters"
                )));
            }
            Heading { format: Some(format), .. } if format != FORMAT => {
                return Err(blame(text!(
                    "is in format {format}, and this version of Liza reads format {FORMAT}",
                    "usa el formato {format}, y esta versión de Liza lee el formato {FORMAT}"
                )));
            }
            Heading { .. } => {}
        }
        let contents: Contents = serde_json::from_str(&json).map_err(broken)?;
        contents.check(book).map_err(|cause| within(&Text::same(format!("`{name}`")), &cause))?;
        Ok(Self(contents))
    }

    /// Its lead, then its ally.
    pub fn team(&self) -> Vec<Creature> {
        let member = |id| self.0.creatures.iter().find(|kept| kept.id == id).map(|kept| kept.creature.clone());
        self.0.player.team().into_iter().filter_map(member).collect()
    }

    /// Whether its player opts in to 2v2 against friends.
    pub fn pairs(&self) -> bool {
        self.0.player.pairs
    }

    pub fn count(&self) -> usize {
        self.0.creatures.len()
    }
}

fn within(place: &Text, cause: &Error) -> Error {
    let message = text!("{place}: {cause}", "{place}: {cause}", place = place, cause = cause.message());
    Diagnostic { help: cause.help().cloned().map(Box::new), ..Diagnostic::nowhere(message) }.into()
}

impl Contents {
    fn check(&self, book: &Book) -> Result<(), Error> {
        let (player, mut ids) = (&self.player, BTreeSet::new());
        if self.creatures.len() > MAX_CREATURES as usize || player.seed.len() > MAX_SEED_BYTES {
            return Err(Error::new(text!(
                "a collection has a limit of {MAX_CREATURES} creatures, and its seed of {MAX_SEED_BYTES} bytes",
                "una colección tiene un límite de {MAX_CREATURES} criaturas, y su semilla de {MAX_SEED_BYTES} bytes"
            )));
        }
        for Kept { id, creature } in &self.creatures {
            book.check(creature).map_err(|cause| within(&text!("creature #{id}", "criatura #{id}"), &cause))?;
            if !ids.insert(*id) || !(1..=player.last_id).contains(id) {
                return Err(Error::new(text!(
                    "the id {id} is used twice, or is not from 1 to `last_id`",
                    "el id {id} está repetido o no está entre 1 y `last_id`"
                )));
            }
        }
        if let Some(id) = player.team().into_iter().find(|id| !ids.contains(id)) {
            return Err(Error::new(text!(
                "the team's creature #{id} is not in the collection",
                "la criatura #{id} del equipo no está en la colección"
            )));
        }
        let wares = book.items.iter().map(|it| it.id.clone()).chain(book.stones.iter().map(|it| it.id.clone()));
        let known: Vec<_> = wares.chain(book.perks.iter().map(super::shop::scroll_id)).collect();
        match player.bag.iter().find(|(id, _)| !known.iter().any(|known| known == id)) {
            Some((id, _)) => Err(Diagnostic::unknown(
                Span::default(),
                &text!("item", "el objeto"),
                id,
                known.iter().map(String::as_str),
            )
            .into()),
            None => check_team(player.lead, player.ally),
        }
    }
}

impl Player {
    pub fn export(&mut self) -> Result<Export, Error> {
        self.read(|turn| turn.contents().map(Export))
    }

    /// A collection that has been played is replaced only with `replace`, and is then saved beside the database.
    pub fn import(&mut self, Export(new): &Export, replace: bool) -> Result<Imported, Error> {
        let folder = self.home.join(crate::FOLDER);
        self.change(|turn| {
            let (old, count) = (turn.contents()?, turn.rows.count()?);
            let (fresh, starter) = beginning(turn.book, old.player.seed.clone(), old.player.day)?;
            let is_unplayed = Profile { trail: old.player.trail, ..fresh } == old.player
                && matches!(&old.creatures[..], [only] if only.creature == starter);
            if !is_unplayed && !replace {
                return Err(refusal(
                    text!(
                        "you already have a collection (creatures: {count}), which importing would replace",
                        "ya tienes una colección (criaturas: {count}), e importar la reemplazaría"
                    ),
                    text!("`--replace` does so, and keeps a copy", "`--replace` lo hace, y guarda una copia"),
                )
                .into());
            }
            let backup = (!is_unplayed).then(|| back_up(&folder, &old)).transpose()?;
            turn.rows.remove_all()?;
            new.creatures.iter().try_for_each(|kept| turn.rows.put(kept.id, &kept.creature))?;
            turn.profile = new.player.clone();
            Ok(Imported { creatures: new.creatures.len(), coins: new.player.coins, backup })
        })
    }
}

impl Turn<'_> {
    fn contents(&self) -> Stored<Contents> {
        let creatures = self.rows.creatures()?.into_iter().map(|(id, creature)| Kept { id, creature }).collect();
        Ok(Contents { kind: KIND.into(), format: FORMAT, player: self.profile.clone(), creatures })
    }
}

/// It is on the disk before the transaction that replaces the collection commits.
fn back_up(folder: &Path, contents: &Contents) -> Result<String, Error> {
    let mut names = (1..).map(|number: u32| format!("replaced-{number}.json"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    let path = folder.join(&name);
    let write = |mut file: std::fs::File| file.write_all(&serde_json::to_vec(contents)?).and_then(|()| file.sync_all());
    std::fs::File::create_new(&path).and_then(write).map(|()| name).map_err(|cause| cannot_write(&path, &cause))
}
