//! Which byte means which command, for each family of interpreters.

use super::{Action, Operand, Test};

/// A byte whose meaning or operands are not the PC's usual ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Row {
    opcode: u8,
    action: Action,
    operands: &'static [Operand],
}

const fn row(opcode: u8, action: Action) -> Row {
    Row { opcode, action, operands: action.operands() }
}

const fn taking(operands: &'static [Operand], action: Action) -> Row {
    Row { opcode: action.opcode(), action, operands }
}

/// An interpreter's table between bytes and commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    /// Where its table of actions ends. Later bytes are still decoded, as the PC's.
    last_opcode: u8,
    rows: &'static [Row],
    extra_tests: &'static [Test],
    pub quit_has_operand: bool,
}

impl Dialect {
    /// Every command of the PC, with its usual operands.
    pub const PC: Self =
        Self { last_opcode: 0xB5, rows: &[], extra_tests: &[], quit_has_operand: true };
    /// 2.936 to 3.002.107, whose stubs leave their operands to be run.
    pub const PC_WITH_STUBS: Self = Self {
        rows: &[
            taking(&[], Action::DiscardSound),
            taking(&[], Action::FenceMouse),
            taking(&[], Action::MousePosn),
        ],
        ..Self::PC
    };
    /// 2.001, on the PC booter of Donald Duck's Playground.
    pub const BOOTER: Self =
        Self { last_opcode: 0x8F, rows: &[row(0x8F, Action::MaxDrawn)], ..Self::PC };
    /// Version 3 on the Amiga and the Atari ST.
    pub const CLICKING: Self = Self {
        last_opcode: 0xB6,
        rows: &[row(0xB6, Action::ShiftClick)],
        extra_tests: &[Test::WalksToClick],
        ..Self::PC
    };
    pub const IIGS_V2: Self = Self {
        last_opcode: 0xB0,
        rows: &[
            row(0xAE, Action::DiscardSound),
            row(0xAF, Action::FadeSound),
            row(0xB0, Action::FadeSoundV),
        ],
        ..Self::PC
    };
    pub const IIGS_V3: Self = Self {
        rows: &[
            taking(&[Operand::Number], Action::HideMouse),
            taking(&[Operand::Number], Action::ShowMouse),
        ],
        ..Self::PC
    };

    /// The same, in an interpreter whose table ends at this byte.
    pub const fn ending_at(self, last_opcode: u8) -> Self {
        Self { last_opcode, ..self }
    }

    fn row_of(self, action: Action) -> Option<&'static Row> {
        self.rows.iter().find(|row| row.action == action)
    }

    pub fn action(self, opcode: u8) -> Option<Action> {
        let own = self.rows.iter().find(|row| row.opcode == opcode);
        own.map(|row| row.action).or(Action::from_opcode(opcode))
    }

    pub fn test(self, opcode: u8) -> Option<Test> {
        let own = self.extra_tests.iter().find(|test| test.opcode() == opcode);
        own.copied().or(Test::from_opcode(opcode))
    }

    /// An action that the interpreter lacks has its usual byte.
    pub fn opcode(self, action: Action) -> u8 {
        self.row_of(action).map_or(action.opcode(), |row| row.opcode)
    }

    pub fn operands(self, action: Action) -> &'static [Operand] {
        if action == Action::Quit && !self.quit_has_operand {
            return &[];
        }
        self.row_of(action).map_or(action.operands(), |row| row.operands)
    }

    #[inline]
    pub fn has(self, action: Action) -> bool {
        let opcode = self.opcode(action);
        opcode <= self.last_opcode && self.action(opcode) == Some(action)
    }

    pub fn has_test(self, test: Test) -> bool {
        self.test(test.opcode()) == Some(test)
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::PC
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_gives_a_byte_its_own_meaning() {
        let iigs = Dialect::IIGS_V2;
        assert_eq!(iigs.action(0xAF), Some(Action::FadeSound));
        assert_eq!(iigs.opcode(Action::DiscardSound), 0xAE);
        assert!(iigs.has(Action::DiscardSound) && !iigs.has(Action::SetPriBase));
        assert!(!Dialect::PC.has(Action::FadeSound) && !Dialect::PC.has(Action::ShiftClick));
        assert!(Dialect::CLICKING.has_test(Test::WalksToClick));
        assert_eq!(Dialect::PC.test(0x13), None);
    }
}
