//! The engine's records as C structs. Their text is generated, from the table in
//! `bindings/generate/src/c_records.rs`.

#![allow(dead_code, unused_parens, unused_variables, clippy::needless_update)]

use lightmesh::internals::Record;
use lightmesh::*;

use crate::boundary::{In, Unchecked};
use crate::fields::*;
use crate::result::{Failure, Outcome};
use crate::scene::LmOccluderId;
use crate::texture::{LM_NO_TEXTURE, NoTextures, Numbering, Textures};
use crate::values::*;

include!("records.g.rs");
