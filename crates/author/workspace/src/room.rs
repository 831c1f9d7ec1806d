//! The logic that a new room starts with.

/// Where a new project keeps the names that its logics share.
pub const SHARED_NAMES: &str = "logics/names.lgh";

const ROOM: &str = "if (newRoom) {
  load.pic(currentRoom);
  draw.pic(currentRoom);
  discard.pic(currentRoom);
  set.horizon(36);

  load.view.v(currentEgoView);
  animate.obj(ego);
  set.view.v(ego, currentEgoView);
  draw(ego);

  show.pic();
}

// The edges are 1 to 4, clockwise from the top. To leave by the left one:
// if (edgeEgoHit == 4) { new.room(1); }

return();
";

/// A logic that shows the picture of its own number, with ego in it. `has_names` says whether the
/// project has [`SHARED_NAMES`].
pub fn room_logic(number: u8, has_names: bool) -> String {
    let include = if has_names { "#include \"names.lgh\"\n\n" } else { "" };
    format!("// Room {number}.\n\n{include}{ROOM}")
}
