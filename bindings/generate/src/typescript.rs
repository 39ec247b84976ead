//! Writes the TypeScript types of the engine's records, and their packing for WebAssembly.

use std::fmt::Write;

use heck::ToLowerCamelCase;
use lightmesh::internals::{FewIds, Field, Fields, Unit, Visit};
use lightmesh::{
    Background, Bounce, Channels, Color, Eye, Falloff, FogColors, Light, Look, OccluderId,
    Outlines, Point, Rect, Rules, Side, Spot, Sprite, SpriteShadow, Sun, Target, Texture, ToneMap,
    Viewer, Walker,
};
use regex::{Captures, Regex};

/// The records of `lightmesh/geometry`.
pub fn geometry() -> String {
    [header(""), declare::<Eye>("EyeFields"), declare::<Rules>("Rules")].join("\n")
}

/// The records that the geometry build lacks.
pub fn light() -> String {
    let imports = r#"import { eye, type Eye } from "../eye.js";
import { falloff, shadow, spot, type Falloff, type Spot, type SpriteShadow } from "./kinds.js";
import { texture, type Texture } from "./texture.js";
"#;
    [
        header(".") + imports,
        declare::<Background>("Background"),
        declare::<Bounce>("Bounce"),
        declare::<FogColors>("FogColors"),
        declare::<Light>("Light"),
        declare::<Look>("Look"),
        declare::<Sprite>("Sprite"),
        declare::<Sun>("Sun"),
        declare::<Target>("TargetFields"),
        declare::<Viewer>("Viewer"),
        declare::<Walker>("Walker"),
    ]
    .join("\n")
}

fn header(up: &str) -> String {
    format!(
        r#"// Written by `cargo run -p bindings-generate` from the engine's records. Do not edit it.

import {{ channels }} from "{up}./channels.js";
import {{ color, type Color, type Rgb }} from "{up}./color.js";
import type {{ OccluderId }} from "{up}./occluder.js";
import {{ frame, point, rect, type Point, type PointLike, type Rect }} from "{up}./points.js";
import {{ boolean, choice, i32, id, limit, list, number, option }} from "{up}./wire.js";
import {{ record, tuple, u32 }} from "{up}./wire.js";
"#
    )
}

/// A type in TypeScript.
struct Spelling {
    /// What users may give.
    given: String,
    /// What they get back.
    returned: String,
    /// The expression that packs and unpacks it.
    codec: String,
}

/// A type that a record's field can have.
trait Kind {
    fn spelling(unit: Unit) -> Spelling;
    /// This value, for the documentation of a default.
    fn literal(&self) -> String;
}

/// Each row is `Type => [given, returned, codec], literal`.
macro_rules! kinds {
    ($($($kind:ty),+ => $spelling:expr, $literal:expr;)+) => {$($(
        impl Kind for $kind {
            fn spelling(unit: Unit) -> Spelling {
                let [given, returned, codec] = ($spelling as fn(Unit) -> [&'static str; 3])(unit);
                Spelling { given: given.into(), returned: returned.into(), codec: codec.into() }
            }

            fn literal(&self) -> String {
                ($literal as fn(&Self) -> String)(self)
            }
        }
    )+)+};
}

/// JSON writes an infinite number as `null`, so a number that may be infinite may be that.
fn number(unit: Unit) -> [&'static str; 3] {
    match unit {
        Unit::Limit | Unit::Spread => ["number | null", "number", "limit"],
        _ => ["number", "number", "number"],
    }
}

fn debug(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

/// The name of an enum's variant.
fn variant(value: &impl std::fmt::Debug) -> String {
    debug(&debug(value).split(' ').next().unwrap_or_default().to_lower_camel_case())
}

kinds! {
    f32, f64 => number, |it| it.to_string().replace("inf", "Infinity");
    bool => |_| ["boolean"; 3], debug;
    i32 => |_| ["number", "number", "i32"], debug;
    u32 => |_| ["number", "number", "u32"], debug;
    [bool; 2] => |_| ["readonly [x: boolean, y: boolean]", "[x: boolean, y: boolean]",
        "tuple<[boolean, boolean]>(2, boolean)"], debug;
    // Only a sprite's frame has this type, and its default depends on the texture.
    [u32; 4] => |_| ["Readonly<Rect>", "Rect", "frame"], |_| "the whole texture".into();
    [f64; 2] => |_| ["PointLike", "Point", "point"], debug;
    Point => |_| ["PointLike", "Point", "point"], |it| debug(&[it.x, it.y]);
    Rect => |_| ["Readonly<Rect>", "Rect", "rect"],
        |it| debug(&[it.min.x, it.min.y, it.max.x, it.max.y]);
    Color => |_| ["Color", "Rgb", "color"], |it| debug(&<[f32; 3]>::from(*it));
    Channels => |_| ["number", "number", "channels"], |it| match *it {
        Channels::NONE => "Channels.NONE".into(),
        Channels::SIGHT => "Channels.SIGHT".into(),
        Channels::LIGHT => "Channels.LIGHT".into(),
        Channels::MOVEMENT => "Channels.MOVEMENT".into(),
        Channels::ALL => "Channels.ALL".into(),
        Channels(bits) => bits.to_string(),
    };
    Vec<OccluderId>, FewIds => |_| ["readonly OccluderId[]", "OccluderId[]", "list(id)"], debug;
    Eye => |_| ["Eye", "Eye", "eye"], debug;
    Texture => |_| ["Texture", "Texture", "texture"], debug;
    Spot => |_| ["Spot", "Spot", "spot"], debug;
    Falloff => |_| ["Falloff", "Falloff", "falloff"], variant;
    SpriteShadow => |_| ["SpriteShadow", "SpriteShadow", "shadow"], variant;
}

/// An enum without data, in the order of its `choice!` in `bindings/js/wasm`.
macro_rules! choices {
    ($($kind:ty: $($variant:ident),+;)+) => {$(
        impl Kind for $kind {
            fn spelling(_: Unit) -> Spelling {
                let names = [$(Self::$variant.literal()),+];
                let (given, codec) = (names.join(" | "), format!("choice({})", names.join(", ")));
                Spelling { returned: given.clone(), given, codec }
            }

            fn literal(&self) -> String {
                let ($(Self::$variant)|+) = self;
                variant(self)
            }
        }
    )+};
}

choices! {
    Side: Left, Right;
    Outlines: Exact, Hull;
    ToneMap: Clip, Reinhard, Film;
}

impl<T: Kind> Kind for Option<T> {
    fn spelling(unit: Unit) -> Spelling {
        let Spelling { given, returned, codec } = T::spelling(unit);
        let [given, returned] = [given, returned].map(|it| it.replace(" | null", "") + " | null");
        Spelling { given, returned, codec: format!("option({codec})") }
    }

    fn literal(&self) -> String {
        self.as_ref().map_or("null".into(), T::literal)
    }
}

/// The lines that each field adds to the parts of a declaration.
#[derive(Default)]
struct Lines {
    given: String,
    returned: String,
    codecs: String,
    required: Vec<String>,
}

impl<T: Kind> Visit<T> for Lines {
    fn visit(&mut self, field: &'static Field, value: &mut T) {
        let Spelling { given, returned, codec } = T::spelling(field.unit);
        let (name, mut doc, mut mark) = (field.name.to_lower_camel_case(), prose(field.doc), "");
        if field.is_required {
            self.required.push(name.clone());
        } else {
            (doc, mark) = (format!("{doc} @defaultValue {}", value.literal()), "?");
        }
        _ = writeln!(self.given, "  /** {doc} */\n  {name}{mark}: {given};");
        if returned != given {
            _ = writeln!(self.returned, "  {name}: {returned};");
        }
        _ = writeln!(self.codecs, "  {name}: {codec},");
    }
}

/// A doc comment on one line, without its samples and its pointers into Rust's reference.
fn prose(doc: &str) -> String {
    let pattern = |text| Regex::new(text).expect("the pattern is sound");
    let text = doc.split("```").next().unwrap_or_default().split_whitespace();
    let text = text.collect::<Vec<_>>().join(" ");
    let text = pattern(r"\]\(.*?\)").replace_all(&text, "]");
    let text = pattern(r"; see \[.*?\]| (See|The default is) \[.*?\]\.").replace_all(&text, "");
    let text =
        pattern(r"\[`?(?:Self::)?([\w:]+)`?\]").replace_all(&text, "`$1`").replace("::", ".");
    let camel = |name: &Captures| name[0].to_lower_camel_case();
    pattern(r"\b[a-z]+(_[a-z]+)+\b").replace_all(&text, camel).into()
}

/// The type `name`, its form with every field filled in, and the codecs of its fields and of it.
fn declare<R: Fields<Lines>>(name: &str) -> String {
    let (mut lines, doc, codec) = (Lines::default(), prose(R::DOC), name.to_lower_camel_case());
    R::blank().visit_fields(&mut lines);
    let Lines { given, returned, codecs, required } = lines;
    format!(
        "/** {doc} */
export interface {name} {{
{given}}}

/** The same with every field filled in, as the engine gives it back. */
export interface Full{name} extends Required<{name}> {{
{returned}}}

/** @internal */
export const {codec}Codecs = {{
{codecs}}};

/** @internal */
export const {codec} = record<{name}, Full{name}>({codec}Codecs, {required:?});
"
    )
}
