//! Playing a machine with no person. It knows how a step is taken, and never why.
//!
//! | Job | Here |
//! | --- | --- |
//! | What a player does, as data and as text | [`Step`], [`Script`], [`ScriptWriter`] |
//! | Taking a step, closing windows and finishing a cycle | [`Drive`], [`Driver`] |
//! | Where ego can go, and how | [`Terrain`], [`Walker`] |
//! | What a click does, and whether the player lives | [`Approach`], [`survival`] |
//! | What was shown on the way | [`Record`] |

mod approach;
mod driver;
mod goal;
mod reach;
mod record;
mod route;
mod script;
mod step;
pub mod survival;
mod terrain;
mod walker;

pub use approach::Approach;
pub use driver::{CycleEnd, Drive, Driver, PATIENCE, Reply, Slots};
pub use reach::{Reach, walkable};
pub use record::{Record, one_line};
pub use route::Leg;
pub use script::{
    Change, Condition, Playable, Script, ScriptError, ScriptProject, Unmet, seconds_to_ticks,
};
pub use step::{ScriptWriter, Step};
pub use terrain::{Marks, Terrain, Terrains};
pub use walker::{Progress, Walker, press, steering_key};
