//! Each reader on small files whose answers can be worked out by hand.

mod ambient;
mod callers;
mod crs;
mod drawings;
mod foundry;
mod fuzz;
mod geojson;
mod ldtk;
mod movingai;
mod native;
mod pictures;
mod raster;
mod support;
mod table;
mod tiled;
mod tiled_properties;
mod tmxrasterizer;
mod upright;
mod uvtt;
mod wkt;
mod writing;
