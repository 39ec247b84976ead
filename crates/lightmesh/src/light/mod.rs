//! Lights, and the frames that renderers draw.
