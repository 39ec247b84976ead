//! Picks the parts of a drawing that are walls, by their names.

use std::collections::BTreeSet;

use crate::error::{Fault, Place, excerpt, listed};
use crate::read::picker::has_word;
use crate::read::{Reader, Setting};

/// What has one of these in its name is written on a plan, and does not stand in the building.
const ANNOTATIONS: [&str; 10] = [
    "anno",
    "annotation",
    "defpoint",
    "dim",
    "dimension",
    "hatch",
    "hatching",
    "label",
    "patt",
    "text",
];

/// What the names of a thing, and of all that holds it, say of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    is_named: bool,
    is_annotation: bool,
}

pub(super) struct Layers {
    /// Each with whether anything has that name.
    wanted: Vec<(String, bool)>,
    plain: BTreeSet<String>,
    annotations: BTreeSet<String>,
}

impl Layers {
    pub fn new(reader: &Reader) -> Self {
        let wanted = reader.options.walls.iter().map(|name| (name.clone(), name == "none"));
        Self { wanted: wanted.collect(), plain: BTreeSet::new(), annotations: BTreeSet::new() }
    }

    /// Whether the user has named the walls.
    pub fn are_chosen(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// The verdict on something of this name, within a thing that has the verdict `outer`.
    pub fn judge(&mut self, outer: Verdict, name: &str) -> Verdict {
        if !self.plain.contains(name) && !self.annotations.contains(name) {
            let is_annotation = has_word(name, &ANNOTATIONS);
            if is_annotation { &mut self.annotations } else { &mut self.plain }.insert(name.into());
        }
        let is_annotation = outer.is_annotation || self.annotations.contains(name);
        Verdict { is_annotation, ..self.match_only(outer, name) }
    }

    /// As [`Self::judge`], for a name that is not worth listing.
    pub fn match_only(&mut self, mut verdict: Verdict, name: &str) -> Verdict {
        for (wanted, is_found) in &mut self.wanted {
            if wanted
                .trim_start_matches(['#', '.'])
                .eq_ignore_ascii_case(name.trim_start_matches(['#', '.']))
            {
                (*is_found, verdict.is_named) = (true, true);
            }
        }
        verdict
    }

    pub fn takes(&self, verdict: Verdict) -> bool {
        if self.are_chosen() { verdict.is_named } else { !verdict.is_annotation }
    }

    /// Refuses a name that nothing has, or says what was chosen.
    pub fn report(&self, reader: &mut Reader) -> Result<(), Fault> {
        if let Some((name, _)) = self.wanted.iter().find(|it| !it.1) {
            let (name, names) = (excerpt(name), listed(self.plain.iter().chain(&self.annotations)));
            return Err(
                Place::File.fault(format!("nothing is named {name}; the names are {names}"))
            );
        }
        if !self.are_chosen() && self.plain.len() + self.annotations.len() > 1 {
            let but = if self.annotations.is_empty() {
                ""
            } else {
                &format!(" but {}", listed(&self.annotations))
            };
            let (walls, names) =
                (reader.options.spell(Setting::Walls("NAME")), listed(&self.plain));
            reader.note(format!(
                "all that is drawn is a wall{but}; to choose, pass {walls} with any of {names}"
            ));
        }
        Ok(())
    }
}
