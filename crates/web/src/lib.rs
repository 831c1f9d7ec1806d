//! The engine and a session, as the page in `page/` sees them. Only that page calls this, so none
//! of it is a public interface.

mod adviser;
mod game;
mod play;
mod store;
mod unattended;
mod view;
