//! The engine's records as C structs with their conversions, and what C# adds to those structs.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use lightmesh::internals::{FewIds, Field, Fields, Visit};
use lightmesh::*;

use crate::{Result, replace_all};

/// Each record, with the verb of its constructor, and what shows that C has only zeroed it where
/// that would do nothing without a word.
fn records() -> Vec<Struct> {
    vec![
        Struct::of::<Rules>("default", "self.blocks == 0 && self.height == 0.0"),
        Struct::of::<Eye>("at", "self.channels == 0 && self.fov == 0.0"),
        Struct::of::<Light>("at", "self.channels == 0 && self.spot_outer == 0.0"),
        Struct::of::<Sun>("at", "self.channels == 0 && self.max_length == 0.0"),
        Struct::of::<Sprite>("at", ""),
        Struct::of::<Background>("new", ""),
        Struct::of::<Bounce>("default", "self.channels == 0 && self.spacing == 0.0"),
        Struct::of::<Viewer>("new", ""),
        Struct::of::<Target>("at", ""),
        Struct::of::<FogColors>("default", ""),
        Struct::of::<Look>("default", ""),
        Struct::of::<Tracer>("default", ""),
        Struct::of::<Walker>("default", "self.channels == 0"),
    ]
}

/// How C holds a type of field. `$` stands for the field's name.
#[derive(Clone, Copy)]
struct Kind {
    /// The name and type of each C field, and a comment for all but the first.
    parts: &'static [[&'static str; 3]],
    /// The engine's value from the struct `self`, with the helpers of `c/src/fields.rs`.
    read: &'static str,
    /// The parts from the record `it`.
    write: &'static str,
    /// What C's comment adds.
    note: &'static str,
    /// For a nullable property in C#: its type, what is none, and whether `@` is that.
    nullable: Option<[&'static str; 3]>,
}

macro_rules! kind {
    ($([$($part:literal),*]),* => $read:literal, $write:literal $(, $key:ident: $value:expr)*) => {
        Kind {
            $($key: $value,)*
            ..Kind { parts: &[$([$($part),*]),*], read: $read, write: $write, note: "", nullable: None }
        }
    };
    ($c:literal $($rest:tt)*) => { kind!(["$", $c, ""] $($rest)*) };
}

macro_rules! kinds {
    ($($rust:ty: $kind:expr;)*) => {$(
        impl Visit<$rust> for Struct {
            fn visit(&mut self, field: &'static Field, _: &mut $rust) {
                self.fields.push((field, exception(self.name, field.name).unwrap_or($kind)));
            }
        }
    )*};
}

const IGNORED: Kind = kind!(
    ["$", "LmOccluderId", ""],
    ["also_$", "In<LmOccluderId>", "Any more of them."],
    ["also_$_count", "usize", ""]
    => "self.$.with(self.also_$.slice(self.also_$_count)?).collect()",
    "(it.$.first().map(|&id| id.into()).unwrap_or_default(), In::NULL, 0)",
    note: "This is one of them, or zero."
);
const DIRECTION: Kind = kind!(
    "LmPoint" => "self.$.direction()", "it.$.unwrap_or_default().into()", note: "Zero is none."
);

kinds! {
    f64: kind!("f64" => "self.$", "it.$");
    f32: kind!("f32" => "self.$", "it.$");
    i32: kind!("i32" => "self.$", "it.$");
    u32: kind!("u32" => "self.$", "it.$");
    u8: kind!("u8" => "self.$", "it.$");
    bool: kind!("bool" => "self.$", "it.$");
    Point: kind!("LmPoint" => "self.$.into_point()", "it.$.into()");
    Rect: kind!("LmRect" => "self.$.into()", "it.$.into()");
    Color: kind!("LmColor" => "self.$.into()", "it.$.into()");
    Channels: kind!("Channels" => "Channels(self.$)", "it.$.0");
    Eye: kind!("LmEye" => "self.$.get()?", "LmEye::of(&it.$, textures)");
    ToneMap: kind!("Unchecked<LmToneMap>" => "self.$.get()?.into()", "Unchecked::new(it.$.into())");
    Option<Side>: kind!("Unchecked<LmSide>" => "self.$.get()?.into()", "Unchecked::new(it.$.into())");
    Option<Point>: DIRECTION;
    Vec<OccluderId>: IGNORED;
    FewIds: IGNORED;
    [f64; 2]: kind!("LmPoint" => "[self.$.x, self.$.y]", "it.$.into_point().into()");
    Texture: kind!(
        "u32" => "textures.get(self.$)?", "textures.number(&it.$)", note: "It is a texture's number."
    );
    Option<Texture>: kind!(
        "u32" => "textures.optional(self.$)?", "it.$.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it))",
        note: "It is a texture's number, or `LM_NO_TEXTURE`.", nullable: Some(["int", "-1", "@ == -1"])
    );
    Option<f64>: kind!(
        "f64" => "unless(self.$, NONE)", "it.$.unwrap_or(NONE)", note: "`LM_NONE` leaves it unset.",
        nullable: Some(["double", "double.NegativeInfinity", "double.IsNegativeInfinity(@)"])
    );
    Option<Color>: kind!(
        "LmColor" => "unless(self.$.into(), NO_COLOR)", "it.$.unwrap_or(NO_COLOR).into()",
        note: "`LM_NONE` in all three parts leaves it unset.",
        nullable: Some(["Color", "Color.None", "float.IsNegativeInfinity(@.R)"])
    );
    Option<Rect>: kind!(
        "LmRect" => "self.$.optional()", "it.$.map(Into::into).unwrap_or_default()",
        note: "Zeroes are none.", nullable: Some(["Rect", "default", "@.IsZero"])
    );
    [u32; 4]: kind!(
        "LmFrame" => "self.$.of(&made.texture)", "LmFrame::within(it.$, &it.texture)",
        note: "Zeroes show all of it."
    );
    [bool; 2]: kind!(
        ["$_x", "bool", ""], ["$_y", "bool", ""] => "[self.$_x, self.$_y]", "it.$.into()"
    );
    Outlines: kind!(
        ["hull", "bool", ""] => "if self.hull { Outlines::Hull } else { Outlines::Exact }",
        "it.$ == Outlines::Hull",
        note: "If set, each is its convex hull: fewer triangles, but hollows are filled."
    );
    Falloff: kind!(
        ["$", "Unchecked<LmFalloff>", ""],
        ["bright", "f64", "The radius of bright light, for the falloff that has one."]
        => "self.$.get()?.with(self.bright)", "LmFalloff::of(it.$)"
    );
    Option<Spot>: kind!(
        ["$_outer", "f64", ""],
        ["$_inner", "f64", "The whole width of the cone within which it is at full strength."]
        => "unless(self.$_outer, f64::INFINITY).map(|outer| Spot { inner: self.$_inner, outer })",
        "it.$.map_or((f64::INFINITY, 0.0), |spot| (spot.outer, spot.inner))",
        note: "This is its whole width, or infinity."
    );
    SpriteShadow: kind!(
        ["$", "Unchecked<LmSpriteShadow>", ""],
        ["$_size", "f64", "A pinned shadow's thickness, from 0 to 1, or the height from which a drop shadow falls."],
        ["$_radii", "LmPoint", "Half a blob's width and half its depth."]
        => "self.$.get()?.with(self.$_size, self.$_radii)", "LmSpriteShadow::of(it.$)"
    );
}

/// Two fields have a none that reads better than `LM_NONE`, and two are private: `LmEye::get` sets
/// those.
fn exception(record: &str, field: &str) -> Option<Kind> {
    Some(match (record, field) {
        ("Eye", "range") => kind!(
            "f64" => "unless(self.$, f64::INFINITY)", "it.$.unwrap_or(f64::INFINITY)",
            note: "Infinity is as far as the bounds."
        ),
        ("Eye", "arc_tolerance") => {
            kind!("f64" => "unless(self.$, 0.0)", "it.$.unwrap_or(0.0)", note: "0 gives that.")
        }
        ("Eye", "mount") => Kind { read: "", write: "LmPoint::default()", ..DIRECTION },
        ("Eye", "ignored") => {
            Kind { read: "", write: "(LmOccluderId::default(), In::NULL, 0)", ..IGNORED }
        }
        _ => return None,
    })
}

struct Struct {
    name: &'static str,
    doc: &'static str,
    verb: &'static str,
    zeroed: &'static str,
    fields: Vec<(&'static Field, Kind)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    CSharp,
}

/// A comment without what only Rust has: samples, links and the names of its items.
fn plain(doc: &str) -> Result<String> {
    let text = doc.split("\n\n").next().unwrap_or_default().replace('\n', "");
    let edits = [
        (r"(; see| See) \[[^\]]*\](\([^)]*\))?\.", "."),
        (r" Any point converts[^.]*\.", ""),
        (r"\[([^\]]*)\](\([^)]*\))?", "$1"),
        (r"`Channels::NONE`", "none"),
        (r"`\w+::(\w+)`", "`$1`"),
        (r"\.\.$", "."),
        ("π", "pi"),
        ("−", "-"),
        ("×", "*"),
    ];
    Ok(replace_all(text, &edits)?.trim().into())
}

/// The text as lines of a doc comment.
fn comment(indent: &str, text: &str) -> String {
    let lines = textwrap::wrap(text, 92).into_iter().filter(|line| !line.is_empty());
    lines.map(|line| format!("{indent}/// {line}\n")).collect()
}

impl Struct {
    fn of<R: Fields<Self>>(verb: &'static str, zeroed: &'static str) -> Self {
        let mut made = Self { name: R::NAME, doc: R::DOC, verb, zeroed, fields: Vec::new() };
        R::blank().visit_fields(&mut made);
        made
    }

    fn constructor(&self) -> String {
        format!("lm_{}_{}", self.name.to_snake_case(), self.verb)
    }

    /// The name and the C type of each field that the constructor takes.
    fn required(&self) -> impl Iterator<Item = (&str, &str)> {
        let required = self.fields.iter().filter(|(field, _)| field.is_required);
        required.map(|(field, kind)| (field.name, kind.parts[0][1]))
    }

    fn declaration(&self, language: Language) -> Result<String> {
        let (name, constructor) = (self.name, self.constructor());
        let mut out = comment("", &plain(self.doc)?);
        out += &format!("/// Start from `{constructor}`.\n#[repr(C)]\npub struct Lm{name} {{\n");
        for (field, kind) in &self.fields {
            let is_hidden = language == Language::CSharp && kind.nullable.is_some();
            let first = format!("{} {}", plain(field.doc)?, kind.note);
            for (place, [part, c, doc]) in kind.parts.iter().enumerate() {
                out += &comment("    ", if place == 0 && !is_hidden { first.trim() } else { doc });
                let part = part.replace('$', field.name) + if is_hidden { "_or_none" } else { "" };
                let c = if *c == "Channels" && language == Language::C { "u32" } else { c };
                out += &format!("    pub {part}: {c},\n");
            }
        }
        let (typed, bare): (Vec<_>, String) =
            self.required().map(|(name, c)| (format!("{name}: {c}"), format!("{name}, "))).unzip();
        Ok(format!(
            "{out}}}

/// An `Lm{name}` with every default.
#[unsafe(no_mangle)]
pub extern \"C\" fn {constructor}({}) -> Lm{name} {{
    Lm{name} {{ {bare}..Lm{name}::of(&{name}::blank(), &mut NoTextures) }}
}}
",
            typed.join(", ")
        ))
    }

    fn conversions(&self) -> String {
        let Self { name, zeroed, verb, .. } = self;
        let (mut reads, mut writes, mut all) = (String::new(), String::new(), Vec::new());
        for (field, kind) in &self.fields {
            let parts: Vec<_> =
                kind.parts.iter().map(|it| it[0].replace('$', field.name)).collect();
            let [read, write] = [kind.read, kind.write].map(|it| it.replace('$', field.name));
            if !read.is_empty() {
                reads += &format!("        made.{} = {read};\n", field.name);
            }
            writes += &format!("        let ({}) = {write};\n", parts.join(", "));
            all.extend(parts);
        }
        let (all, count, constructor) = (all.join(", "), self.fields.len(), self.constructor());
        let subject =
            if *name == "Rules" { "rules are".into() } else { name.to_lowercase() + " is" };
        let check = match *zeroed {
            "" => "Ok(())".into(),
            _ => format!(
                "let is_zeroed = {zeroed}; Failure::check(!is_zeroed, \"the {subject} zeroed; start from {constructor}, or {name}.{} in C#\")",
                verb.to_upper_camel_case()
            ),
        };
        format!(
            "
const _: () = assert!({name}::FIELDS.len() == {count}, \"run cargo run -p bindings-generate\");

impl Lm{name} {{
    #[inline]
    pub fn check_made(&self) -> Outcome {{
        {check}
    }}

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<{name}> {{
        self.check_made()?;
        let mut made = {name}::blank();
{reads}        Ok(made)
    }}

    #[inline(always)]
    pub fn of(it: &{name}, textures: &mut impl Numbering) -> Self {{
{writes}        Self {{ {all} }}
    }}
}}

"
        )
    }

    fn csharp(&self) -> Result<String> {
        let (name, constructor) = (self.name, self.constructor());
        let (mut typed, mut blanks, mut sets) = (Vec::new(), Vec::new(), String::new());
        for (field, c) in self.required() {
            let (local, c) = (field.to_lower_camel_case(), c.trim_start_matches("Lm"));
            let c = c.replace("f64", "double").replace("f32", "float").replace("u32", "int");
            typed.push(format!("{c} {local}"));
            blanks.push("default");
            sets += &format!("            made.{} = {local};\n", field.to_upper_camel_case());
        }
        let (typed, blank) =
            (typed.join(", "), format!("Native.{constructor}({})", blanks.join(", ")));
        let summary = "        /// <summary>One with every default.</summary>\n";
        let kept = format!("        private static readonly {name} Blank = {blank};\n\n{summary}");
        let body = format!("\n        {{\n            {name} made = Blank;\n{sets}           ");
        let mut out = match self.verb {
            "default" => {
                format!("{summary}        public static readonly {name} Default = {blank};\n")
            }
            "at" => format!(
                "{kept}        public static {name} At({typed}){body} return made;\n        }}\n"
            ),
            _ => format!("{kept}        public {name}({typed}){body} this = made;\n        }}\n"),
        };
        for (field, kind) in &self.fields {
            let Some([c, none, is_none]) = kind.nullable else { continue };
            let property = field.name.to_upper_camel_case();
            let is_none = is_none.replace('@', &format!("{property}OrNone"));
            out += &format!(
                "
        /// <summary>{}</summary>
        public {c}? {property}
        {{
            readonly get => {is_none} ? ({c}?)null : {property}OrNone;
            set => {property}OrNone = value ?? {none};
        }}
",
                plain(field.doc)?
            );
        }
        Ok(format!("    public partial struct {name}\n    {{\n{out}    }}\n"))
    }
}

const GENERATED: &str = "Generated from the engine's records by `cargo run -p bindings-generate`.";

/// The structs and their constructors, for the generator of that language to read.
pub fn declarations(language: Language) -> Result<String> {
    records().iter().map(|record| record.declaration(language)).collect()
}

/// `c/src/records.g.rs`.
pub fn rust() -> Result<String> {
    let each = |it: &Struct| Ok(it.declaration(Language::C)? + &it.conversions());
    let all = records().iter().map(each).collect::<Result<String>>()?;
    Ok(format!("// {GENERATED}\n\n{}\n", all.trim_end()))
}

/// `csharp/Runtime/Records.g.cs`.
pub fn csharp() -> Result<String> {
    let all = records().iter().map(Struct::csharp).collect::<Result<Vec<_>>>()?.join("\n");
    Ok(format!(
        "// <auto-generated>\n// {GENERATED}\n// </auto-generated>\n\nnamespace Lightmesh\n{{\n{all}}}\n"
    ))
}
