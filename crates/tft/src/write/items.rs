//! Components and crafted items as equipment.

use super::Shared;
use super::document::{Document, about, list, name_of};
use super::scripts::{Holder, Writer};
use crate::Summary;
use crate::recipes::{Catalogue, granted_trait};

pub fn items(catalogue: &Catalogue, shared: &mut Shared, summary: &mut Summary) -> String {
    let mut file =
        Document::new("The components, and then what they craft. A list holds a number for each star level.");
    for (items, marks) in
        [(&catalogue.components, &mut summary.components), (&catalogue.crafted, &mut summary.crafted_items)]
    {
        for item in items {
            let name = name_of([&item.name, &item.api_name], "Item");
            let id = shared.status_ids.claim(name, "item");
            let granted = granted_trait(item, shared.set).and_then(|it| shared.trait_ids.get(it.name.as_deref()?));
            let described = crate::read::item(item, granted.is_some());
            let mut thing = about(&id, name, &described, marks);
            let unique = item.unique.unwrap_or(false).then_some("unique");
            let tags: Vec<&str> = granted.map(String::as_str).into_iter().chain(unique).collect();
            if !tags.is_empty() {
                thing["tags"] = list(tags).into();
            }
            let writer = Writer::new(&id, name, Holder::Item, &mut shared.status_ids);
            let statuses = writer.status(&mut thing, &described.reading.deeds);
            file.add("equipment", &id, thing);
            statuses.into_iter().for_each(|(id, status)| file.add("status", &id, status));
        }
    }
    file.finish()
}
