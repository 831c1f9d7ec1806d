use daventry_formats::{Kind, ResourceId};
use serde::{Deserialize, Serialize};

/// A place in a script.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Address {
    pub(crate) logic: u8,
    pub(crate) offset: u16,
    /// Of that logic's bytecode.
    #[serde(rename = "hash")]
    pub(crate) fingerprint: u64,
}

/// A logic that is running, and where it goes on.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) place: Address,
    /// The logic was loaded only for this call, and forgets its scan start afterwards.
    pub(crate) transient: bool,
}

/// How far the present cycle has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Phase {
    #[default]
    Resting,
    /// About to read the keyboard, or in the menu before that.
    Listening,
    /// Running logics. With no calls, logic 0 is about to begin.
    Running,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Load {
    #[serde(rename = "resource")]
    pub(crate) id: ResourceId,
    /// The original would replay this load when restoring: f7 was clear and no `pop.script` cut it.
    pub(crate) recorded: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Scripts {
    pub(crate) phase: Phase,
    pub(crate) calls: Vec<Call>,
    #[serde(rename = "scan starts")]
    pub(crate) scan_starts: Vec<Address>,
    /// What the room has loaded, in order.
    pub(crate) loads: Vec<Load>,
    /// How many loads there were at `push.script`.
    pub(crate) mark: u16,
    /// What `script.size` and `set.game.id` gave. Only saves in Sierra's format need them.
    #[serde(rename = "script size")]
    pub(crate) record_size: u8,
    #[serde(rename = "game id")]
    pub(crate) game_id: Vec<u8>,
}

impl Scripts {
    pub(crate) fn is_loaded(&self, id: ResourceId) -> bool {
        id == Kind::Logic.id(0) || self.loads.iter().any(|load| load.id == id)
    }

    /// The original's memory is a stack, so later loads of the same kind go too.
    pub(crate) fn discard(&mut self, id: ResourceId) {
        let mut reached = false;
        self.loads.retain(|load| {
            reached |= load.id == id;
            !reached || load.id.kind != id.kind
        });
    }

    pub(crate) fn mark_loads(&mut self) {
        self.mark = self.loads.len() as u16;
    }

    pub(crate) fn forget_marked_loads(&mut self) {
        self.loads.iter_mut().skip(self.mark.into()).for_each(|load| load.recorded = false);
    }

    pub(crate) fn running_logic(&self) -> u8 {
        self.calls.last().map_or(0, |call| call.place.logic)
    }

    pub(crate) fn scan_start(&self, logic: u8) -> u16 {
        self.scan_starts.iter().find(|start| start.logic == logic).map_or(0, |start| start.offset)
    }

    pub(crate) fn reset_scan_start(&mut self, logic: u8) {
        self.scan_starts.retain(|start| start.logic != logic);
    }

    /// Logic 0 alone stays, with its scan start.
    pub(crate) fn unload_room(&mut self) {
        self.loads.clear();
        self.scan_starts.retain(|start| start.logic == 0);
    }
}
