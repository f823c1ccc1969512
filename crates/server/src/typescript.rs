//! Writes the API's types as TypeScript, a file for each area, so that two areas may each have a `Unit`.

use std::collections::{BTreeMap, BTreeSet};
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
pub(crate) struct Files {
    files: Vec<File>,
    /// The file that declares each type, by its Rust path without generics.
    homes: BTreeMap<&'static str, &'static str>,
}

#[derive(Default)]
struct File {
    name: &'static str,
    imports: BTreeMap<&'static str, BTreeSet<String>>,
    declarations: BTreeSet<(String, String)>,
}

impl Files {
    /// Begins the next file, which imports what earlier ones declare.
    pub fn file(&mut self, name: &'static str) -> &mut Self {
        self.files.push(File { name, ..File::default() });
        self
    }

    pub fn with<T: TS + 'static>(&mut self) -> &mut Self {
        self.visit::<T>();
        self
    }

    pub fn finish(self) -> Vec<(String, String)> {
        let written = |file: File| {
            let import = |(home, names): (&str, BTreeSet<String>)| {
                format!("import type {{ {} }} from \"./{home}\";\n", Vec::from_iter(names).join(", "))
            };
            let imports: String = file.imports.into_iter().map(import).collect();
            let declarations: String = file.declarations.into_iter().map(|(_, it)| format!("\n{it}\n")).collect();
            let note =
                "// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.";
            (format!("{}.ts", file.name), format!("{note}\n{imports}{declarations}"))
        };
        self.files.into_iter().map(written).collect()
    }
}

impl TypeVisitor for Files {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Counts and seeds stay below 2^53, and JSON has no other kind of number.
        let config = Config::new().with_large_int("number");
        let (Some(file), Some(_)) = (self.files.last_mut(), T::output_path()) else { return };
        let (id, name) = (std::any::type_name::<T>().split('<').next().unwrap_or_default(), T::ident(&config));
        match self.homes.get(id) {
            Some(home) if *home == file.name => {}
            Some(home) => drop(file.imports.entry(home).or_default().insert(name)),
            None => {
                let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
                file.declarations.insert((name, declaration.replace(" \n", "\n")));
                self.homes.insert(id, file.name);
                T::visit_dependencies(self);
            }
        }
    }
}
