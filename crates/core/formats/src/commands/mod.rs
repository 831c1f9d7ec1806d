//! The command table: every action and test of LOGIC, with its name, operands and meaning.

use crate::Kind;

/// Makes an enum of meanings, and the table beside it. Each row has the byte that the PC gives the
/// command, or under `ports` the byte of the ports that have it. An operand is read unless its row
/// says otherwise.
macro_rules! command_table {
    ($(#[$doc:meta])* $type:ident { $($rows:tt)* } ports { $($ports:tt)* }) => {
        command_table!(@all $(#[$doc])* $type { $($rows)* $($ports)* });
        command_table!(@pc $type { $($rows)* });
    };
    (@pc $type:ident { $($code:literal $variant:ident $name:literal $operands:tt $summary:literal;)* }) => {
        impl $type {
            /// The commands of the PC's last interpreter.
            pub const ON_PC: &'static [Self] = &[$(Self::$variant),*];

            /// What the byte means on the PC. Other machines ask their [`Dialect`](super::Dialect).
            pub const fn from_opcode(opcode: u8) -> Option<Self> {
                match opcode {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
    (@all $(#[$doc:meta])* $type:ident {
        $($code:literal $variant:ident $name:literal [$($operand:expr $(=> $access:expr)?),*] $summary:literal;)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $type {
            $(#[doc = $summary] $variant,)*
        }

        impl $type {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The usual byte, which a [`Dialect`](super::Dialect) may change.
            pub const fn opcode(self) -> u8 {
                const OPCODES: &[u8] = &[$($code),*];
                OPCODES[self as usize]
            }

            pub const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            /// One byte each. A [`Dialect`](super::Dialect) may change them.
            pub const fn operands(self) -> &'static [super::Operand] {
                const OPERANDS: &[&[super::Operand]] = &[$(&[$($operand),*]),*];
                OPERANDS[self as usize]
            }

            /// What the command does with each operand.
            pub const fn accesses(self) -> &'static [super::Access] {
                const ACCESSES: &[&[super::Access]] =
                    &[$(&[$(command_table!(@access $($access)?)),*]),*];
                ACCESSES[self as usize]
            }

            pub const fn summary(self) -> &'static str {
                const SUMMARIES: &[&str] = &[$($summary),*];
                SUMMARIES[self as usize]
            }
        }
    };
    (@access) => { super::Access::Read };
    (@access $access:expr) => { $access };
}

mod actions;
mod conditions;
mod dialect;

pub use actions::Action;
pub use conditions::Test;
pub use dialect::Dialect;

/// No command has more operands than `add.to.pic`.
pub const MOST_OPERANDS: usize = 7;

/// A command's operands, padded with zeros.
pub type Operands = [u8; MOST_OPERANDS];

pub fn padded(operands: &[u8]) -> Operands {
    std::array::from_fn(|index| operands.get(index).copied().unwrap_or(0))
}

/// What an operand's byte stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Number,
    /// A number that names a resource.
    Resource(Kind),
    Var,
    Flag,
    Message,
    /// A screen object.
    Object,
    /// An inventory item.
    Item,
    String,
    /// A word of the typed line, from 0.
    Word,
    Controller,
}

/// What a command does with the variable, flag, item or string that an operand names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// The old value is lost.
    Write,
    /// The new value depends on the old one.
    Update,
    /// The flag is cleared now, and set when the motion, animation or sound ends.
    SetOnCompletion,
    /// The variable is a pointer to something that is read or used.
    ReadThrough(Operand),
    /// The variable is a pointer to something that is written.
    WriteThrough(Operand),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_distinct_and_the_pc_gives_each_command_its_own_byte() {
        assert!(Action::ALL.iter().all(|&it| Action::from_name(it.name()) == Some(it)));
        assert!(Test::ALL.iter().all(|&it| Test::from_name(it.name()) == Some(it)));
        assert!(Action::ON_PC.iter().all(|&it| Action::from_opcode(it.opcode()) == Some(it)));
        assert!(Test::ON_PC.iter().all(|&it| Test::from_opcode(it.opcode()) == Some(it)));
    }

    #[test]
    fn each_access_suits_its_operand() {
        use Operand::*;
        for action in Action::ALL {
            assert!(action.operands().len() <= MOST_OPERANDS);
            assert_eq!(action.operands().len(), action.plain_form().operands().len());
            for (operand, access) in action.operands().iter().zip(action.accesses()) {
                let suits = match access {
                    Access::Read => true,
                    Access::Write | Access::Update => matches!(operand, Var | Flag | Item | String),
                    Access::SetOnCompletion => *operand == Flag,
                    Access::ReadThrough(_) | Access::WriteThrough(_) => *operand == Var,
                };
                assert!(suits, "{}", action.name());
            }
        }
    }

    #[test]
    fn a_plain_form_takes_the_values_of_variables() {
        let plain = |action: Action, operands| action.with_values(padded(operands), |var| 2 * var);
        assert_eq!(
            plain(Action::MoveObjV, &[1, 2, 3, 4, 5]),
            (Action::MoveObj, padded(&[1, 4, 6, 8, 5]))
        );
        assert_eq!(plain(Action::PutV, &[1, 2]), (Action::Put, padded(&[2, 2])));
        assert_eq!(plain(Action::DrawPic, &[1]), (Action::DrawPic, padded(&[1])));
    }
}
