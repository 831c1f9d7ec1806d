//! What hangs on each `if`.

use daventry_analysis::{Form, Target};
use daventry_formats::commands::Action::{self, *};

use super::{Cell, Code, Role, Site};

/// How far straight code is followed from the target of a jump.
const STRAIGHT: usize = 12;

/// Sets [`super::Op::block_end`], [`super::Op::acts`] and [`Code::tests`].
pub(super) fn measure(code: &mut Code) {
    code.tests = vec![Vec::new(); Cell::COUNT];
    for site in 0..code.ops.len() as Site {
        let op = &code.ops[site as usize];
        if !matches!(op.form, Form::If { .. }) {
            continue;
        }
        for target in op.reads() {
            if let Target::Cell(cell) = target {
                code.tests[cell.index()].push(site);
            }
        }
        // A block that ends in a jump has an `else`, or guards all that it jumps over.
        let last = code.op(op.otherwise.saturating_sub(1).max(site));
        let end = match last.form {
            Form::Goto => last.next,
            _ if last.is(Return) => code.sites(op.site.logic).end,
            _ => 0,
        };
        let acts =
            op.otherwise <= op.next || (op.next..op.otherwise).any(|it| acts(code, site, it));
        let op = &mut code.ops[site as usize];
        (op.block_end, op.acts) = (end.max(op.otherwise), acts);
    }
}

fn acts(code: &Code, test: Site, site: Site) -> bool {
    let op = code.op(site);
    match (&op.form, op.role) {
        (Form::Goto, _) => {
            site == code.op(test).next || op.next <= site || goes_on_to_act(code, op.next)
        }
        (Form::If { .. }, _) | (_, Role::Talks) => false,
        (Form::Action(action, _), Role::None) => moves_values(*action),
        _ => true,
    }
}

fn goes_on_to_act(code: &Code, from: Site) -> bool {
    let straight =
        std::iter::successors(code.ops.get(from as usize), |op| code.ops.get(op.next as usize));
    let mut straight = straight
        .take(STRAIGHT)
        .take_while(|op| !matches!(op.form, Form::If { .. }) && !op.is(Return));
    straight.any(|op| op.role.has_effect())
}

/// Whether an action with no lasting effect may still steer a later test of the same cycle.
fn moves_values(action: Action) -> bool {
    matches!(action, AssignN | AssignV | Distance | GetPosn | PushScript | Random)
}
