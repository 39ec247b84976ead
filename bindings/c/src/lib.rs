//! The C interface. `bindings/generate` makes the header and C#'s declarations from this source,
//! so the comments on exported items are written for their readers.

#![expect(unsafe_code, reason = "exports are unmangled, and `boundary` reads foreign pointers")]

mod boundary;
mod bytes;
mod cards;
mod fields;
mod fog;
mod frame;
mod graph;
mod level;
mod lighting;
mod mesh;
mod moves;
mod paths;
mod progress;
mod query;
mod records;
mod region;
mod render;
mod result;
mod scan;
mod scene;
mod shape;
mod sun;
mod sunshine;
mod survey;
mod tabletop;
mod texture;
mod tiles;
mod values;
mod viewport;
