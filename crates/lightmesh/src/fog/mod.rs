//! What has been seen.
