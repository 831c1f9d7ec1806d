//! The kinds of finding. Authors write their names in sources and scripts, so none may change.

use daventry_logic::{Address, Diagnostic, Place, Severity};

macro_rules! rules {
    ($($variant:ident $name:literal $severity:ident $summary:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $(#[doc = $summary] $variant,)*
        }

        impl Rule {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// An error stops the game in Daventry too, if play gets there.
            pub const fn severity(self) -> Severity {
                [$(Severity::$severity),*][self as usize]
            }

            pub const fn summary(self) -> &'static str {
                [$($summary),*][self as usize]
            }
        }
    };
}

rules! {
    AbsentRoom "absent-room" Error "`new.room` names a room that has no logic",
    AbsentLogic "absent-logic" Error "A logic is called or loaded that the game lacks",
    AbsentPicture "absent-picture" Error "A picture is named that the game lacks",
    AbsentView "absent-view" Error "A view is named that the game lacks",
    Damaged "damaged" Error "A resource that is named, or code that can be reached, is unreadable",
    AbsentSound "absent-sound" Warning "A sound is named that the game lacks, or that is unreadable",
    AbsentMessage "absent-message" Warning "A command, `%m` or `%g` names a message that has no text",
    AbsentItem "absent-item" Warning "An item is named that is past the last",
    AbsentCel "absent-cel" Warning "A loop or cel is chosen that the view lacks",
    NeverLoaded "never-loaded" Warning "A view, picture or sound is used where nothing loads it",
    UnmatchablePhrase "unmatchable-phrase" Warning "A `said` does not match when its words are typed",
    ShadowedPhrase "shadowed-phrase" Warning "An earlier `said` takes every line that would match",
    FlagNeverSet "flag-never-set" Warning "A flag is tested, and nothing sets it",
    UnobtainableItem "unobtainable-item" Warning "An item is tested with `has`, and nothing gives it",
    EmptyBox "empty-box" Warning "A box is inside out, or outside the picture",
    UnreachableBox "unreachable-box" Warning "Ego is tested for a box that it cannot get into",
    UnreachableRoom "unreachable-room" Warning "Nothing leads to a room",
    UnreachableScore "unreachable-score" Warning "All the points add up to less than the maximum score",
    TwoNames "two-names" Warning "Two names are in use for one flag or variable",
    DuplicateWord "duplicate-word" Warning "A word is in two groups",
    UntypableWord "untypable-word" Warning "The parser changes what is typed, so a word is never found",
    DosWord "dos-word" Warning "Sierra's interpreter does not find a word",
    DosCommand "dos-command" Warning "The game's version of Sierra's interpreter lacks a command",
    DosObject "dos-object" Warning "A screen object is past the last that OBJECT allows",
    DosString "dos-string" Warning "A string is past the last, or its text is too long",
    DosController "dos-controller" Warning "A controller is past the last, or too many keys are set",
    DosWindow "dos-window" Warning "A message is too tall for its window",
    DosScript "dos-script" Warning "A room loads and draws more than `script.size` allows",
    DosMemory "dos-memory" Warning "A room loads more than the interpreter's memory holds",
    DeadEnd "dead-end" Warning "A step leaves the game unwinnable, which `daventry explore` finds",
    UnknownRule "unknown-rule" Warning "A `check: allow` comment names no rule",
}

impl Rule {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    pub(crate) fn of(finding: &Diagnostic) -> Option<Self> {
        Self::from_name(finding.rule?)
    }

    pub(crate) fn finding(
        self,
        address: Address,
        place: Option<Place>,
        message: String,
    ) -> Diagnostic {
        let plain = Diagnostic::new(self.severity(), message);
        Diagnostic { rule: Some(self.name()), address: Some(address), place, ..plain }
    }
}
