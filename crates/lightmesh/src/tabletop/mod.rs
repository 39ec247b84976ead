//! What a player perceives, and what their client may be told.

mod disclosure;
mod perceived;
mod told_walls;
