//! The names that every logic may use without defining them. They are WinAGI's.

use daventry_formats::Var;
use daventry_formats::commands::Operand;

const VARIABLES: [&str; 27] = [
    "currentRoom",
    "previousRoom",
    "edgeEgoHit",
    "currentScore",
    "objHitEdge",
    "edgeObjHit",
    "egoDir",
    "maxScore",
    "memoryLeft",
    "unknownWord",
    "animationInterval",
    "elapsedSeconds",
    "elapsedMinutes",
    "elapsedHours",
    "elapsedDays",
    "dblClickDelay",
    "currentEgoView",
    "errorNumber",
    "errorParameter",
    "lastChar",
    "machineType",
    "printTimeout",
    "numberOfVoices",
    "attenuation",
    "inputLength",
    "selectedItem",
    "monitorType",
];

const FLAGS: [&str; 17] = [
    "egoOnWater",
    "egoHidden",
    "haveInput",
    "egoHitSpecial",
    "haveMatch",
    "newRoom",
    "gameRestarted",
    "noScript",
    "enableDblClick",
    "soundOn",
    "enableTrace",
    "hasNoiseChannel",
    "gameRestored",
    "enableItemSelect",
    "enableMenu",
    "leaveWindow",
    "noPromptRestart",
];

/// Names that the decompiler does not write: WinAGI 2's, and that of a flag which version 2 games
/// use as their own.
const OTHERS: [(&str, Operand, u8); 3] = [
    ("unknownWordNum", Operand::Var, 9),
    ("onWater", Operand::Flag, 0),
    ("forceAutoloop", Operand::Flag, 20),
];

const EDGES: &[&str] = &["NOT_HIT", "TOP_EDGE", "RIGHT_EDGE", "BOTTOM_EDGE", "LEFT_EDGE"];
const DIRECTIONS: &[&str] =
    &["STOPPED", "UP", "UP_RIGHT", "RIGHT", "DOWN_RIGHT", "DOWN", "DOWN_LEFT", "LEFT", "UP_LEFT"];
const MONITORS: &[&str] = &["CGA", "RGB", "MONO", "EGA", "VGA"];
const MACHINES: &[&str] =
    &["PC", "PCJR", "TANDY", "APPLEII", "ATARI", "AMIGA", "MACINTOSH", "CORTLAND", "PS2"];
pub(crate) const COLOURS: &[&str] = &[
    "BLACK",
    "BLUE",
    "GREEN",
    "CYAN",
    "RED",
    "MAGENTA",
    "BROWN",
    "LT_GRAY",
    "DK_GRAY",
    "LT_BLUE",
    "LT_GREEN",
    "LT_CYAN",
    "LT_RED",
    "LT_MAGENTA",
    "YELLOW",
    "WHITE",
];

/// The names of an operand's first values.
pub(crate) fn names_of(operand: Operand) -> &'static [&'static str] {
    match operand {
        Operand::Var => &VARIABLES,
        Operand::Flag => &FLAGS,
        Operand::Object => &["ego"],
        Operand::String => &["inputPrompt"],
        _ => &[],
    }
}

/// The names of what a variable can hold.
pub(crate) fn values_of(variable: Var) -> &'static [&'static str] {
    match variable {
        Var::EGO_EDGE | Var::OBJECT_EDGE => EDGES,
        Var::EGO_DIRECTION => DIRECTIONS,
        Var::COMPUTER => MACHINES,
        Var::MONITOR => MONITORS,
        _ => &[],
    }
}

pub(crate) fn all() -> impl Iterator<Item = (&'static str, Operand, u8)> {
    let marked = [Operand::Var, Operand::Flag, Operand::Object, Operand::String]
        .map(|operand| (operand, names_of(operand)));
    let numbers = [Var::EGO_EDGE, Var::EGO_DIRECTION, Var::MONITOR, Var::COMPUTER]
        .map(|variable| (Operand::Number, values_of(variable)));
    (marked.into_iter().chain(numbers).chain([(Operand::Number, COLOURS)]))
        .flat_map(|(operand, names)| names.iter().zip(0..).map(move |(&n, at)| (n, operand, at)))
        .chain(OTHERS)
}
