/// The repeating XOR key over messages and the OBJECT file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextKey(pub [u8; 11]);

impl TextKey {
    pub const SIERRA: Self = Self(*b"Avis Durgan");
    /// The key of games made with the AGDS tools.
    pub const AGDS: Self = Self(*b"Alex Simkin");

    /// Encrypts or decrypts: the two are the same.
    pub fn apply(self, data: &mut [u8]) {
        data.iter_mut().zip(self.0.iter().cycle()).for_each(|(byte, key)| *byte ^= key);
    }
}

/// Such as `1 word` or `3 words`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
