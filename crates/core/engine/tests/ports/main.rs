//! Games built to the layouts of other machines, and to the likeness of Sierra's own.

mod layouts;
mod making;
mod rules;
mod stepping;
mod titles;
