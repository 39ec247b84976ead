//! Writes the C header and C#'s declarations from the source of `bindings/c`, and the files that
//! follow from the engine's records.
//! With `--check` it writes nothing, and fails if they are out of date.

mod c_records;
mod python;
mod typescript;
mod unity;

use std::error::Error;
use std::fs;
use std::path::Path;

use c_records::Language;
use heck::ToUpperCamelCase;
use regex::{Captures, Regex};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// In the order in which a reader meets them.
const MODULES: [&str; 28] = [
    "result", "values", "bytes", "fields", "records", "shape", "scene", "query", "region", "mesh",
    "survey", "tiles", "scan", "lighting", "texture", "sun", "fog", "viewport", "frame", "cards",
    "render", "progress", "graph", "sunshine", "level", "moves", "paths", "tabletop",
];

fn replace_all(text: String, edits: &[(&str, &str)]) -> Result<String> {
    edits.iter().try_fold(text, |text, &(pattern, with)| {
        Ok(Regex::new(pattern)?.replace_all(&text, with).into_owned())
    })
}

/// The source as one file, with the wrappers of `boundary` written as the types that they wrap.
fn plain_source(language: Language, handles: &[(&str, &str)]) -> Result<String> {
    let read = |module| match module {
        "records" => c_records::declarations(language),
        _ => Ok(fs::read_to_string(format!("c/src/{module}.rs"))?),
    };
    let source = MODULES.into_iter().map(read).collect::<Result<_>>()?;
    let pointers = [
        (r"(?m)^//!.*", ""),
        (r"\bIn<(\w+)>", "*const $1"),
        (r"\b(?:In)?Out<(\w+)>", "*mut $1"),
        (r": Text\b", ": *const c_char"),
        (r": OwnedBytes,", ": *mut u8,"),
        (r"\bUnchecked<(\w+)>", "$1"),
    ];
    replace_all(replace_all(source, &pointers)?, handles)
}

fn header(scratch: &Path) -> Result<String> {
    let handles = [
        (r"\bRefs<(\w+)>", "*const *const $1"),
        (r"\bRef<(\w+)>", "*const $1"),
        (r"\b(?:Mut|Owned)<(\w+)>", "*mut $1"),
        (r"\bNew<(\w+)>", "*mut *mut $1"),
    ];
    let (source, mut header) = (scratch.join("header.rs"), Vec::new());
    fs::write(&source, plain_source(Language::C, &handles)?)?;
    let config = cbindgen::Config::from_file("generate/cbindgen.toml")?;
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut header);
    Ok(String::from_utf8(header)?)
}

fn csharp(scratch: &Path) -> Result<String> {
    let managed = [
        (r"\b(?:Ref|Mut)<\w+>", "SafeHandle"),
        (r"\bOwned<\w+>", "IntPtr"),
        (r"\b(?:New|Refs)<\w+>", "*mut IntPtr"),
        (r"(cast|test): Lm(?:Cast|CellTest)", "$1: IntPtr"),
        // C# counts and indexes with `int`. A negative one arrives as too large.
        (r"\bu32([,)])", "i32$1"),
        (r"repr\(i32\)", "repr(u32)"),
        (r"\bLm([A-Z])", "$1"),
    ];
    let is_static = "(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL || UNITY_SWITCH || LIGHTMESH_STATIC) && !UNITY_EDITOR";
    let (source, generated) = (scratch.join("csharp.rs"), scratch.join("Native.cs"));
    fs::write(&source, plain_source(Language::CSharp, &managed)?)?;
    csbindgen::Builder::default()
        .input_extern_file(source)
        .always_included_types(["RayHit"])
        .csharp_namespace("Lightmesh")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("lightmesh_c")
        .csharp_dll_name_if(is_static, "__Internal")
        .generate_csharp_file(&generated)?;
    let code = fs::read_to_string(generated)?;
    let field = Regex::new(r"(public (?:fixed )?[\w*]+ )@?([a-z]\w*)([;\[])")?;
    let renamed = |it: &Captures| format!("{}{}{}", &it[1], it[2].to_upper_camel_case(), &it[3]);
    // The wrapper alone calls the functions, and handles pointers and sizes.
    let hidden = [
        (
            r"public ([\w ]*(?:class Native|struct (?:Mesh|Caster|Bytes|File|Options|LevelInfo)|enum Result)\b)",
            "internal $1",
        ),
        (r"public (\w+\*|nuint) ", "internal $1 "),
        (r"public (\w+ \w+OrNone;)", "private $1"),
        (r" Start from `lm_(?s:.)*?`\.", ""),
    ];
    replace_all(field.replace_all(&code, renamed).into(), &hidden)
}

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let scratch = tempfile::tempdir()?;
    let files = [
        ("../docs/level.schema.json", lightmesh_levels::level_schema()),
        ("c/src/records.g.rs", c_records::rust()?),
        ("csharp/Runtime/Records.g.cs", c_records::csharp()?),
        ("c/include/lightmesh.h", header(scratch.path())?),
        ("csharp/Runtime/Native.g.cs", csharp(scratch.path())?),
        ("js/src/records.g.ts", typescript::geometry()),
        ("js/src/light/records.g.ts", typescript::light()),
        ("python/python/lightmesh/_records.py", python::records()),
    ];
    for (path, text) in files
        .into_iter()
        .map(|(path, text)| (path.to_owned(), text))
        .chain(unity::meta_files("csharp")?)
    {
        if std::env::args().all(|argument| argument != "--check") {
            fs::write(path, text)?;
        } else if fs::read_to_string(&path).ok() != Some(text) {
            return Err(format!("{path} is out of date; run cargo run -p bindings-generate").into());
        }
    }
    Ok(())
}
