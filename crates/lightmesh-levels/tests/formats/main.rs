//! Each reader on small files whose answers can be worked out by hand.

mod movingai;
mod native;
mod support;
mod table;
mod wkt;
