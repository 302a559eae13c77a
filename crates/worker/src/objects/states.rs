//! The graphics states that a page lists, which tell what it may do without parsing its content.

use std::collections::HashSet;

use hayro_syntax::object::{Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::Resources;

use super::{Objects, form_resources, has_name};

impl Objects {
    /// Whether colours go on the page as they are: with no blend mode, no transfer function, no
    /// colour space in place of the device's, and no layer that is off.
    pub fn paints_plainly(&self, page: u32) -> bool {
        let changes_colours = |state: &Dict| {
            let is_other_than = |key, plain: &[&str]| {
                state.get::<Object>(key).is_some()
                    && !state.get::<Name>(key).is_some_and(|it| plain.contains(&it.as_str()))
            };
            is_other_than("BM", &["Normal", "Compatible"])
                || ["TR", "TR2"].into_iter().any(|key| is_other_than(key, &["Identity", "Default"]))
        };
        self.page(page).map(|it| it.resources()).is_some_and(|resources| {
            !["DefaultGray", "DefaultRGB"].iter().any(|it| resources.color_spaces.contains_key(it))
                && !any_state(resources, &changes_colours)
                && !self.may_hide(resources)
        })
    }
}

/// Looks in the forms and patterns among the resources too.
pub fn any_state(resources: &Resources, test: &dyn Fn(&Dict) -> bool) -> bool {
    any_within(resources, test, &mut HashSet::new())
}

fn any_within(
    resources: &Resources,
    test: &dyn Fn(&Dict) -> bool,
    seen: &mut HashSet<ObjectIdentifier>,
) -> bool {
    let Resources { ext_g_states: states, x_objects, patterns, .. } = resources;
    let mut streams = [x_objects, patterns]
        .into_iter()
        .flat_map(|list| list.keys().filter_map(|name| list.get::<Stream>(name)));
    states.keys().filter_map(|name| states.get(name)).any(|state| test(&state))
        || streams.any(|it| {
            !has_name(it.dict(), "Subtype", "Image")
                && seen.insert(it.obj_id())
                && any_within(&form_resources(&it, resources), test, seen)
        })
}
