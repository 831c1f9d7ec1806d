//! Copying fields to or from a block, so that one list of them serves both ways.

/// A place in a block. Fields past the block's end are left alone, which is how the shorter
/// layouts go without the last ones.
pub(super) struct Transfer<'a> {
    block: Buffer<'a>,
    at: usize,
}

enum Buffer<'a> {
    Read(&'a [u8]),
    Written(&'a mut [u8]),
}

impl<'a> Transfer<'a> {
    pub(super) fn reading(block: &'a [u8]) -> Self {
        Self { block: Buffer::Read(block), at: 0 }
    }

    /// The block must be all zeros.
    pub(super) fn writing(block: &'a mut [u8]) -> Self {
        Self { block: Buffer::Written(block), at: 0 }
    }

    pub(super) fn bytes(&mut self, field: &mut [u8]) {
        let range = self.at..self.at + field.len();
        self.at = range.end;
        match &mut self.block {
            Buffer::Read(block) => block.get(range).map(|bytes| field.copy_from_slice(bytes)),
            Buffer::Written(block) => {
                block.get_mut(range).map(|bytes| bytes.copy_from_slice(field))
            }
        };
    }

    pub(super) fn skip(&mut self, length: usize) {
        self.at += length;
    }

    pub(super) fn byte(&mut self, field: &mut u8) {
        self.bytes(std::slice::from_mut(field));
    }

    pub(super) fn word(&mut self, field: &mut u16) {
        let mut bytes = field.to_le_bytes();
        self.bytes(&mut bytes);
        *field = u16::from_le_bytes(bytes);
    }

    /// A word that only ever holds a byte.
    pub(super) fn small(&mut self, field: &mut u8) {
        self.byte(field);
        self.skip(1);
    }

    /// A word that is zero or not.
    pub(super) fn switch(&mut self, field: &mut bool) {
        let mut word = u16::from(*field);
        self.word(&mut word);
        *field = word != 0;
    }

    /// A byte that numbers one of some choices. Any other number gives the first.
    pub(super) fn choice<T: Copy + PartialEq>(&mut self, field: &mut T, choices: &[T]) {
        let mut number = choices.iter().position(|choice| choice == field).unwrap_or(0) as u8;
        self.byte(&mut number);
        *field = *choices.get(usize::from(number)).unwrap_or(&choices[0]);
    }
}
