//! How a value is stored: a signature, a format number, then CBOR in a zlib stream, whose checksum
//! shows damage.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{LARGEST_SAVE, SaveError};

const COMPRESSION_LEVEL: u8 = 6;

pub(crate) struct Container {
    pub(crate) signature: &'static [u8],
    pub(crate) format: u8,
}

impl Container {
    pub(crate) fn encode(&self, value: &impl Serialize) -> Vec<u8> {
        let mut body = Vec::new();
        ciborium::into_writer(value, &mut body).expect("writing to memory cannot fail");
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&body, COMPRESSION_LEVEL);
        [self.signature, &[self.format], &packed].concat()
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self, file: &[u8]) -> Result<T, SaveError> {
        let rest = file.strip_prefix(self.signature).ok_or(SaveError::NotASave)?;
        let (&format, packed) = rest.split_first().ok_or(SaveError::Damaged)?;
        if format > self.format {
            return Err(SaveError::Newer(format));
        }
        let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, LARGEST_SAVE);
        body.ok().and_then(|body| ciborium::from_reader(&body[..]).ok()).ok_or(SaveError::Damaged)
    }
}
