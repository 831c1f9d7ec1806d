//! The engine and a session, as the page in `page/` sees them. Only that page calls this, so none
//! of it is a public interface.

mod file_set;
mod play;
mod store;
mod unattended;
mod view;
