//! Shadows of finite length.
