//! The commands that read levels and write files, run as a user runs them.

mod crs;
mod folder;
mod methods;
mod output;
mod path;
mod real;
mod render;
mod sees;
mod studies;
mod tabletop;
mod tools;
mod trace;
mod view;
