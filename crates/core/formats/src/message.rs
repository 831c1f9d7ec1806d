//! The `%` codes in a message.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Character(u8),
    /// Such as `%v3|2`. Only a variable has a width, and 0 is none.
    Code {
        letter: u8,
        number: u8,
        width: usize,
    },
    /// A `%` that begins no code. The interpreter drops it and the character after it.
    Stray,
}

/// A backslash makes the character after it a plain one.
#[inline]
pub fn pieces(mut text: &[u8]) -> impl Iterator<Item = Piece> {
    std::iter::from_fn(move || match *text.split_off_first()? {
        b'\\' => text.split_off_first().copied().map(Piece::Character),
        b'%' => Some(take_code(&mut text)),
        byte => Some(Piece::Character(byte)),
    })
}

fn take_code(text: &mut &[u8]) -> Piece {
    let Some(&letter) = text.split_off_first().filter(|letter| b"gmosvw".contains(letter)) else {
        return Piece::Stray;
    };
    let (number, mut width) = (take_number(text) as u8, 0);
    if let (b'v', Some(rest)) = (letter, text.strip_prefix(b"|")) {
        *text = rest;
        width = take_number(text);
    }
    Piece::Code { letter, number, width }
}

/// The messages that a text inserts, with `m` for its own logic's and `g` for those of logic 0.
pub fn insertions(text: &[u8]) -> impl Iterator<Item = (char, u8)> {
    pieces(if text.contains(&b'%') { text } else { &[] }).filter_map(|piece| match piece {
        Piece::Code { letter: letter @ (b'm' | b'g'), number, .. } => Some((letter.into(), number)),
        _ => None,
    })
}

/// Takes the digits at the front. With none, the number is 0.
pub fn take_number(source: &mut &[u8]) -> usize {
    let (digits, rest) =
        source.split_at(source.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *source = rest;
    digits
        .iter()
        .fold(0, |number: u16, digit| number.wrapping_mul(10).wrapping_add((digit - b'0').into()))
        .into()
}
