//! Looks a whole level over: where it leaks, what can be thinned, and what is seen from everywhere.

mod rings;
