//! Writes the C header and C#'s declarations from the source of `bindings/c`.
//! With `--check` it writes nothing, and fails if they are out of date.

mod typescript;

use std::error::Error;
use std::fs;
use std::path::Path;

use heck::ToUpperCamelCase;
use regex::{Captures, Regex};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// In the order in which a reader meets them.
const MODULES: [&str; 12] = [
    "result", "values", "shape", "scene", "query", "region", "mesh", "tiles", "scan", "lighting",
    "sun", "frame",
];

fn replace_all(text: String, edits: &[(&str, &str)]) -> Result<String> {
    edits.iter().try_fold(text, |text, &(pattern, with)| {
        Ok(Regex::new(pattern)?.replace_all(&text, with).into_owned())
    })
}

/// The source as one file, with the wrappers of `boundary` written as the types that they wrap.
fn plain_source(handles: &[(&str, &str)]) -> Result<String> {
    let read = |module| fs::read_to_string(format!("c/src/{module}.rs"));
    let source = MODULES.into_iter().map(read).collect::<std::io::Result<_>>()?;
    let pointers = [
        (r"(?m)^//!.*", ""),
        (r"\bIn<(\w+)>", "*const $1"),
        (r"\b(?:In)?Out<(\w+)>", "*mut $1"),
        (r"\bUnchecked<(\w+)>", "$1"),
    ];
    replace_all(replace_all(source, &pointers)?, handles)
}

fn header(scratch: &Path) -> Result<String> {
    let handles = [
        (r"\bRef<(\w+)>", "*const $1"),
        (r"\b(?:Mut|Owned)<(\w+)>", "*mut $1"),
        (r"\bNew<(\w+)>", "*mut *mut $1"),
    ];
    let (source, mut header) = (scratch.join("header.rs"), Vec::new());
    fs::write(&source, plain_source(&handles)?)?;
    let config = cbindgen::Config::from_file("generate/cbindgen.toml")?;
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut header);
    Ok(String::from_utf8(header)?)
}

fn csharp(scratch: &Path) -> Result<String> {
    let managed = [
        (r"\b(?:Ref|Mut)<\w+>", "SafeHandle"),
        (r"\bOwned<\w+>", "IntPtr"),
        (r"\bNew<\w+>", "*mut IntPtr"),
        (r"cast: LmCast", "cast: IntPtr"),
        (r"pub (channels|blocks|terrain): u32", "pub $1: Channels"),
        // C# counts and indexes with `int`. A negative one arrives as too large.
        (r"\bu32([,)])", "i32$1"),
        (r"repr\(i32\)", "repr(u32)"),
        (r"\bLm([A-Z])", "$1"),
    ];
    let (source, generated) = (scratch.join("csharp.rs"), scratch.join("Native.cs"));
    fs::write(&source, plain_source(&managed)?)?;
    csbindgen::Builder::default()
        .input_extern_file(source)
        .always_included_types(["RayHit"])
        .csharp_namespace("Lightmesh")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("lightmesh_c")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .generate_csharp_file(&generated)?;
    let code = fs::read_to_string(generated)?;
    let field = Regex::new(r"(public (?:fixed )?[\w*]+ )@?([a-z]\w*)([;\[])")?;
    let renamed = |it: &Captures| format!("{}{}{}", &it[1], it[2].to_upper_camel_case(), &it[3]);
    // The wrapper alone calls the functions, and handles pointers and sizes.
    let hidden = [
        (r"public ([\w ]*(?:class Native|struct Mesh|struct Caster|enum Result)\b)", "internal $1"),
        (r"public (\w+\*|nuint) ", "internal $1 "),
        (r" Start from `lm_(?s:.)*?`\.", ""),
    ];
    replace_all(field.replace_all(&code, renamed).into(), &hidden)
}

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let scratch = tempfile::tempdir()?;
    let files = [
        ("c/include/lightmesh.h", header(scratch.path())?),
        ("csharp/Runtime/Native.g.cs", csharp(scratch.path())?),
        ("js/src/records.g.ts", typescript::geometry()),
        ("js/src/full/records.g.ts", typescript::full()),
    ];
    for (path, text) in files {
        if std::env::args().all(|argument| argument != "--check") {
            fs::write(path, text)?;
        } else if fs::read_to_string(path)? != text {
            return Err(format!("{path} is out of date; run cargo run -p bindings-generate").into());
        }
    }
    Ok(())
}
