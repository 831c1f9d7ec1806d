//! Single commands that go past a limit of Sierra's interpreter. Daventry forgives them all.

use std::collections::BTreeSet;

use daventry_analysis::Statement;
use daventry_formats::commands::{Action, Test};

use super::{Context, Found};
use crate::Rule;

const CONTROLLERS: u8 = 50;
const LONGEST_STRING: usize = 39;
/// The interpreters that have half the usual 24 strings.
const WITH_12_STRINGS: [&str; 4] = ["2.089", "2.230", "2.272", "3.002.149"];

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let key_limit = context.game.profile.key_limit;
    for code in context.analysis.logics() {
        for statement in code.live() {
            if let Some((rule, message)) = excess(context, statement) {
                found.add_once(rule, statement, message);
            }
            // Keys that are set in branches which exclude each other do not add up.
            let key =
                |it: &Statement| it.action().filter(|it| it.0 == Action::SetKey).map(|it| it.1);
            if let Some(own) = key(statement) {
                let earlier = BTreeSet::from_iter(code.dominators(statement).filter_map(key));
                if earlier.len() == key_limit && !earlier.contains(&own) {
                    let message = format!(
                        "Sierra's interpreter keeps {key_limit} keys, and ignores this and later ones"
                    );
                    found.add_once(Rule::DosController, statement, message);
                }
            }
            for test in statement.conditions().filter(|it| it.test == Test::Controller) {
                let number @ CONTROLLERS.. = test.operands[0] else { continue };
                let message = format!(
                    "Sierra's interpreter has {CONTROLLERS} controllers, so c{number} is other memory"
                );
                found.add_once_at(Rule::DosController, code.number, test.offset, message);
            }
        }
    }
}

fn excess(context: &Context<'_>, statement: &Statement) -> Option<(Rule, String)> {
    let (profile, inventory) = (&context.game.profile, &context.game.inventory);
    let strings = if WITH_12_STRINGS.contains(&profile.name) { 12 } else { 24 };
    let (action, [first, second, ..]) = statement.action()?;
    Some(match action {
        action if !profile.dialect.has(action) => {
            let (version, name) = (profile.name, action.name());
            (Rule::DosCommand, format!("Sierra's interpreter {version} has no `{name}`"))
        }
        Action::AnimateObj if first > inventory.last_object && !inventory.items.is_empty() => {
            let last = inventory.last_object;
            let message =
                format!("the last object is o{last}, so Sierra's interpreter stops at o{first}");
            (Rule::DosObject, message)
        }
        // Reading past the last string is a known way to learn the interpreter's version.
        Action::SetString | Action::GetString | Action::WordToString if first >= strings => {
            let message = format!(
                "Sierra's interpreter {} has {strings} strings, so s{first} overwrites other memory",
                profile.name
            );
            (Rule::DosString, message)
        }
        Action::Parse if first >= profile.parsed_strings => {
            let last = profile.parsed_strings - 1;
            (Rule::DosString, format!("`parse` takes s0 to s{last}, and does nothing for s{first}"))
        }
        Action::SetString => {
            let length = context.checker.logics[&statement.site.logic].logic.message(second)?.len();
            let message = || format!("a string holds {LONGEST_STRING} characters, not {length}");
            (Rule::DosString, (length > LONGEST_STRING).then(message)?)
        }
        _ => return None,
    })
}
