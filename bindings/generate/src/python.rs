//! Writes Python's `_records.py`: a dataclass for each of the engine's records, and the keywords
//! that stand for some of them. `python/src/values.rs` converts the types that are spelt here.

use std::fmt::Write;

use lightmesh::internals::{FewIds, Field, Fields, Visit};
use lightmesh::*;
use regex::Regex;

const HEAD: &str = r##""""The engine's records. Written by `cargo run -p bindings-generate`; do not edit."""

# fmt: off

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Literal, SupportsIndex, TypedDict

from numpy.typing import ArrayLike

from ._types import Color, Falloff, Pair, PictureLike, PointLike, SpriteShadow
"##;

/// A type that a field can have.
trait Spelt {
    /// Whether a batch may give each record a value of its own.
    const IS_NUMBER: bool = false;

    fn hint() -> String;

    /// This value, as a default.
    fn literal(&self) -> String;
}

macro_rules! spell {
    ($($kind:ty: $hint:literal $(if $is_number:literal)?, |$it:pat_param| $literal:expr;)*) => {$(
        impl Spelt for $kind {
            $(const IS_NUMBER: bool = $is_number;)?

            fn hint() -> String {
                $hint.into()
            }

            fn literal(&self) -> String {
                let $it = self;
                $literal.to_string()
            }
        }
    )*};
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{:?}", heck::AsSnakeCase(format!("{variant:?}")).to_string())
}

spell! {
    f64: "float" if true, |it| match *it {
        f64::INFINITY => "math.inf".into(),
        std::f64::consts::TAU => "math.tau".into(),
        it => format!("{it:?}"),
    };
    f32: "float" if true, |it| format!("{it:?}");
    u8: "int", |it| it;
    i32: "int", |it| it;
    u32: "int", |it| it;
    bool: "bool", |it| if *it { "True" } else { "False" };
    Channels: "int", |it| it.0;
    Point: "PointLike", |it| [it.x, it.y].literal();
    [f64; 2]: "Pair", |[x, y]| format!("({x:?}, {y:?})");
    [bool; 2]: "tuple[bool, bool]", |[x, y]| format!("({}, {})", x.literal(), y.literal());
    // A sprite's frame is by default all of its texture.
    [u32; 4]: "tuple[int, int, int, int] | None", |_| "None";
    Rect: "ArrayLike", |it| format!("{:?}", (it.min.x, it.min.y, it.max.x, it.max.y));
    // As colours come back, so that a default equals itself once the engine has held it.
    Color: "Color", |it| format!("{:?}", (it.r, it.g, it.b));
    Spot: "Pair", |it| [it.inner, it.outer].literal();
    Side: r#"Literal["left", "right"]"#, |it| word(it);
    Outlines: r#"Literal["exact", "hull"]"#, |it| word(it);
    ToneMap: r#"Literal["clip", "reinhard", "film"]"#, |it| word(it);
    Falloff: "Falloff", |it| word(it);
    SpriteShadow: "SpriteShadow", |it| match *it {
        SpriteShadow::PINNED => r#""pinned""#.into(),
        it => word(it),
    };
    Texture: "PictureLike", |_| "None";
    Eye: "Eye | PointLike", |_| "None";
    FewIds: "SupportsIndex | Iterable[SupportsIndex] | None", |_| "None";
    Vec<OccluderId>: "SupportsIndex | Iterable[SupportsIndex] | None", |_| "None";
}

impl<T: Spelt> Spelt for Option<T> {
    const IS_NUMBER: bool = T::IS_NUMBER;

    fn hint() -> String {
        format!("{} | None", T::hint())
    }

    fn literal(&self) -> String {
        self.as_ref().map_or("None".into(), T::literal)
    }
}

struct Attribute {
    field: &'static Field,
    name: &'static str,
    hint: String,
    default: String,
    is_number: bool,
}

#[derive(Default)]
struct Attributes(Vec<Attribute>);

impl<T: Spelt> Visit<T> for Attributes {
    fn visit(&mut self, field: &'static Field, value: &mut T) {
        let name = match field.name {
            "mount" => "mounted",
            "ignored" => "ignoring",
            name => name,
        };
        let (hint, default) = (T::hint(), value.literal());
        self.0.push(Attribute { field, name, hint, default, is_number: T::IS_NUMBER });
    }
}

fn attributes<R: Fields<Attributes>>() -> Vec<Attribute> {
    let mut attributes = Attributes::default();
    R::blank().visit_fields(&mut attributes);
    attributes.0
}

/// A doc comment without its Rust.
fn docstring(doc: &str) -> String {
    let edits =
        [(r"(?s)```.*?```", ""), (r"\[(`.*?`|\w+)\](\(.*?\))?", "$1"), ("Self::", ""), ("::", ".")];
    let text = edits.into_iter().fold(doc.to_owned(), |text, (pattern, with)| {
        Regex::new(pattern).expect("it is valid").replace_all(&text, with).into()
    });
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    format!("    \"\"\"{}\"\"\"\n", lines.join("\n    "))
}

fn dataclass<R: Fields<Attributes>>() -> String {
    let mut text =
        format!("\n\n@dataclass(frozen=True)\nclass {}:\n{}\n", R::NAME, docstring(R::DOC));
    let (required, others): (Vec<_>, _) =
        attributes::<R>().into_iter().partition(|it| it.field.is_required);
    for Attribute { field, name, hint, .. } in required {
        write!(text, "    {name}: {hint}\n{}", docstring(field.doc)).ok();
    }
    text += "    _: KW_ONLY\n";
    for Attribute { field, name, hint, default, .. } in others {
        write!(text, "    {name}: {hint} = {default}\n{}", docstring(field.doc)).ok();
    }
    text
}

/// The fields that have defaults, as keywords. Those that `vary` may also be arrays.
fn keywords<R: Fields<Attributes>>(class: &str, doc: &str, vary: fn(&Attribute) -> bool) -> String {
    let mut text = format!("\n\nclass {class}(TypedDict, total=False):\n{}\n", docstring(doc));
    for it in attributes::<R>().iter().filter(|it| !it.field.is_required) {
        let or_array = match (vary(it), it.is_number) {
            (false, _) => String::new(),
            (true, true) => " | ArrayLike".into(),
            (true, false) => format!(" | ArrayLike | Iterable[{}]", it.hint),
        };
        write!(text, "    {}: {}{or_array}\n{}", it.name, it.hint, docstring(it.field.doc)).ok();
    }
    text
}

pub fn records() -> String {
    let batched = attributes::<Eye>().into_iter().chain(attributes::<Target>());
    let (numbers, others): (Vec<_>, _) = batched.partition(|it| it.is_number);
    assert!(numbers.iter().all(|it| others.iter().all(|other| other.name != it.name)));
    let numbers = std::collections::BTreeSet::from_iter(numbers.iter().map(|it| it.name));
    let numbers: String = numbers.iter().map(|name| format!("    {name:?},\n")).collect();
    let is_number = |it: &Attribute| it.is_number;
    [
        format!("{HEAD}\nNUMBERS = {{\n{numbers}}}\n"),
        docstring("The options that a batch may vary from eye to eye, or target to target.")[4..]
            .into(),
        dataclass::<Background>(),
        dataclass::<Bounce>(),
        dataclass::<Eye>(),
        dataclass::<FogColors>(),
        dataclass::<Light>(),
        dataclass::<Look>(),
        dataclass::<Rules>(),
        dataclass::<Sprite>(),
        dataclass::<Sun>(),
        dataclass::<Target>(),
        dataclass::<Tracer>(),
        dataclass::<Viewer>(),
        keywords::<Eye>(
            "EyeOptions",
            "What limits an eye. In a batch, each eye may have its own numbers.",
            is_number,
        ),
        keywords::<Look>("LookOptions", "How linear light becomes sRGB pixels.", |_| false),
        keywords::<Rules>(
            "RuleOptions",
            "What occluders block: one value, or one for each row of the geometry.",
            |_| true,
        ),
        keywords::<Target>(
            "TargetOptions",
            "What targets are like. Each may have its own numbers.",
            is_number,
        ),
        keywords::<Walker>("WalkerOptions", "What a body that moves is like.", |_| false),
    ]
    .concat()
}
