//! Small pieces of English.

pub(crate) fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// Such as `logic 3` or `logics 3, 7`.
pub(crate) fn numbered(noun: &str, numbers: impl IntoIterator<Item = u8>) -> String {
    let numbers: Vec<u8> = numbers.into_iter().collect();
    format!("{noun}{} {}", if numbers.len() == 1 { "" } else { "s" }, joined(numbers, ", "))
}
