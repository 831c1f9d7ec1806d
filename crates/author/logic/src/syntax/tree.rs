//! The syntax tree. It borrows the text, and leaves what names mean to the compiler.

use daventry_formats::commands::Operand;

use super::{Kind, Token};
use crate::source::Span;

pub(crate) type Block<'a> = Vec<Statement<'a>>;

/// A number, marker, name or run of strings, as it was written.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Argument<'a> {
    /// Without the `&`. Continued strings have what lies between them.
    pub text: &'a str,
    /// Written `&name`: it stands for the number in the marker.
    pub pointer: bool,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Call<'a> {
    pub name: Argument<'a>,
    pub arguments: Vec<Argument<'a>>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Debug)]
pub(crate) enum Statement<'a> {
    Action(Call<'a>),
    /// `target++` or `target--`
    Step {
        target: Argument<'a>,
        up: bool,
    },
    /// `target = value`
    Assign {
        target: Argument<'a>,
        value: Argument<'a>,
    },
    /// `target = left + right`. Without `left` it is `target += right`.
    Calculate {
        target: Argument<'a>,
        left: Option<Argument<'a>>,
        operator: Arithmetic,
        right: Argument<'a>,
    },
    /// `*pointer = value`
    Store {
        pointer: Argument<'a>,
        value: Argument<'a>,
    },
    /// `target = *pointer`
    Load {
        target: Argument<'a>,
        pointer: Argument<'a>,
    },
    /// An `if`, any number of `else if`s, and the last `else`.
    If {
        arms: Vec<Arm<'a>>,
        otherwise: Option<Block<'a>>,
    },
    /// `if (…) else goto(label);`
    Unless {
        keyword: Span,
        clauses: Vec<Clause<'a>>,
        jump: Jump<'a>,
    },
    Goto(Jump<'a>),
    Label(Argument<'a>),
    Define {
        name: Argument<'a>,
        value: Argument<'a>,
        declared: Declared,
    },
    Message {
        number: Argument<'a>,
        text: Argument<'a>,
    },
    /// The parser leaves `body` empty.
    Include {
        path: Argument<'a>,
        body: Block<'a>,
    },
    /// In Sierra's syntax, the block of an `else` that follows no `if`.
    Skipped(Block<'a>),
    /// What Sierra's syntax allows and gives no meaning.
    Empty,
}

/// What a directive makes of a name. The fan syntax has only aliases.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Declared {
    Alias,
    /// The value is the number of a variable, a flag, an object or a view.
    Typed(Operand),
    Command(Prototype),
}

impl Declared {
    pub const VIEW: Operand = Operand::Resource(daventry_formats::Kind::View);

    /// What the name makes of the number that its value comes to.
    pub fn cast(&self, value_is_pointer: bool) -> Option<Operand> {
        match *self {
            Self::Typed(operand) => Some(operand),
            Self::Alias | Self::Command(_) => value_is_pointer.then_some(Operand::Number),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Prototype {
    pub is_test: bool,
    pub opcode: u8,
    pub parameters: Vec<Type>,
}

/// Of a parameter in a [`Prototype`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Of(Operand),
    Word,
    /// Any number of words, after their count.
    Words,
    Any,
}

/// Where a `goto` leads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Jump<'a> {
    pub label: Argument<'a>,
    /// So many bytes past the label, in code that someone patched by hand.
    pub skip: u16,
}

impl Statement<'_> {
    /// Where a statement stands that is one command, or shorthand for commands.
    pub fn command_span(&self) -> Option<Span> {
        match self {
            Self::Action(call) => Some(call.span),
            Self::Step { target, .. } | Self::Goto(Jump { label: target, .. }) => Some(target.span),
            Self::Assign { target: first, value: last }
            | Self::Calculate { target: first, right: last, .. }
            | Self::Store { pointer: first, value: last }
            | Self::Load { target: first, pointer: last } => Some(first.span.to(last.span)),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Arm<'a> {
    /// Of the `if`.
    pub keyword: Span,
    pub clauses: Vec<Clause<'a>>,
    pub body: Block<'a>,
}

#[derive(Debug)]
pub(crate) enum Clause<'a> {
    One(Condition<'a>),
    AnyOf(Vec<Condition<'a>>),
}

#[derive(Debug)]
pub(crate) struct Condition<'a> {
    /// How many `!` stand before it. Each is a byte of code.
    pub negations: usize,
    pub check: Check<'a>,
}

#[derive(Debug)]
pub(crate) enum Check<'a> {
    Test(Call<'a>),
    Compare {
        left: Argument<'a>,
        operator: Kind,
        right: Argument<'a>,
    },
    /// A flag or variable by itself.
    Truth(Argument<'a>),
}

impl Check<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Test(call) => call.span,
            Self::Compare { left, right, .. } => left.span.to(right.span),
            Self::Truth(argument) => argument.span,
        }
    }
}

impl<'a> From<Token<'a>> for Argument<'a> {
    fn from(token: Token<'a>) -> Self {
        Self { text: token.text, pointer: false, span: token.span }
    }
}
