//! Which cells bear on where the player can go or what can be won, and not only on what is shown.

use daventry_analysis::Form;
use daventry_formats::Var;
use daventry_formats::commands::Action;

use super::survey::decides;
use super::{Cell, Code, Role, Site};

/// How many operations after it is set a scratch variable is looked for.
const SCRATCH_LIFE: usize = 4;

/// Sets [`super::Op::is_weighty`]. An `if` is weighty if it decides whether something weighty runs,
/// and a write is if something weighty reads its cell.
pub(super) fn weigh(code: &mut Code) {
    let mut cells = vec![false; Cell::COUNT];
    cells[Cell::SCORE.index()] = true;
    code.survey.ending.iter().for_each(|cell| cells[cell.index()] = true);
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        // Backwards, so that a block is weighed before the `if` round it.
        let mut next_weighty = vec![Site::MAX; code.ops.len() + 1];
        for site in (0..code.ops.len() as Site).rev() {
            let op = code.op(site);
            let is_weighty = match (&op.form, op.role) {
                _ if op.is_debug => false,
                (Form::If { .. }, _) => {
                    let end = end_of_else(code, site, op.otherwise);
                    end <= op.next || next_weighty[op.next as usize] < end
                }
                (Form::Goto, _) => !jumps_over_else(code, site),
                (Form::Action(Action::Status, _), _) => {
                    cells[Cell::Var(Var::SELECTED_ITEM.0).index()]
                }
                (Form::Action(Action::Return, _) | Form::Damaged(_), _) => true,
                (_, Role::Writes(Cell::Item(_)) | Role::Calls) => true,
                (_, Role::Writes(cell)) => cells[cell.index()],
                (Form::Action(Action::Sound, _), Role::Starts(flag)) => {
                    cells[Cell::Flag(flag).index()]
                }
                (
                    Form::Action(Action::AssignV | Action::AddV | Action::SubV, [var, ..]),
                    Role::None,
                ) => {
                    let mut following = code.ops[site as usize + 1..].iter().take(SCRATCH_LIFE);
                    following.any(|next| {
                        next.is_weighty && decides(next).any(|cell| cell == Cell::Var(*var))
                    })
                }
                (_, role) => role.has_effect(),
            };
            if is_weighty {
                decides(op).for_each(|cell| {
                    has_grown |= !std::mem::replace(&mut cells[cell.index()], true)
                });
            }
            next_weighty[site as usize] =
                if is_weighty { site } else { next_weighty[site as usize + 1] };
            code.ops[site as usize].is_weighty = is_weighty;
        }
    }
    code.survey.chooses_items = cells[Cell::Var(Var::SELECTED_ITEM.0).index()];
    code.survey.weighty = cells;
}

/// Where both branches of an `if` have ended.
fn end_of_else(code: &Code, site: Site, otherwise: Site) -> Site {
    let last = code.op(otherwise.saturating_sub(1).max(site));
    if matches!(last.form, Form::Goto) { last.next.max(otherwise) } else { otherwise }
}

fn jumps_over_else(code: &Code, site: Site) -> bool {
    let is_whole_block = matches!(code.op(site.saturating_sub(1)).form, Form::If { .. });
    code.op(site).next > site && !is_whole_block
}
