//! Generates the page's TypeScript types from the Rust ones, and fails when the file is stale.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/backend/types.ts");
const UPDATE: &str = "UPDATE_BINDINGS=1 cargo test --bin deckle-desktop bindings";

/// The types that commands take and return. Those inside them are found from these.
fn visit_roots(types: &mut Declarations) {
    types.visit::<crate::commands::export::SheetPreview>();
    types.visit::<crate::commands::memory::MemoryView>();
    types.visit::<crate::commands::pages::Dragged>();
    types.visit::<crate::commands::search::SearchEvent>();
    types.visit::<crate::commands::show::Invitation>();
    types.visit::<crate::commands::text::ShownText>();
    types.visit::<crate::commands::text::TextPosition>();
    types.visit::<crate::events::ShellEvent>();
    types.visit::<crate::export::Destination>();
    types.visit::<crate::export::Existing>();
    types.visit::<deckle_engine::Sample>();
    types.visit::<crate::images::ImageOrder>();
    types.visit::<deckle_engine::memory::Glance>();
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let declaration =
            format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_typescript_types_are_up_to_date() {
    // JSON has no big integers, and no figure here comes near 2^53.
    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, by_name: BTreeMap::new() };
    visit_roots(&mut types);
    let declarations = types.by_name.into_values().collect::<Vec<_>>().join("\n\n");
    let text = format!("// Generated from the Rust types by `{UPDATE}`.\n\n{declarations}\n");
    let text = text.replace(" \n", "\n");

    if env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    let stored = fs::read_to_string(FILE).unwrap_or_default().replace("\r\n", "\n");
    assert!(stored == text, "{FILE} is stale. Run: {UPDATE}");
}
