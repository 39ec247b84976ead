//! The commands that read levels and write files, run as a user runs them.

mod folder;
mod output;
mod real;
mod trace;
mod view;
