//! A seal is a hash that a file carries of itself and of the command that wrote it, in a place
//! that readers of its format pass over. So it goes with the file to any folder or machine.

use daventry_loader::fingerprint;

use super::Format;

const PNG_END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
/// A zip ends with the length of its comment.
const ZIP_END: &[u8] = &[0, 0];

pub(super) fn hash(command: &str, data: &[u8]) -> u64 {
    fingerprint(&[command.as_bytes(), &fingerprint(data).to_be_bytes()].concat())
}

/// How a file of this format ends without a seal, and how with one.
fn endings(format: Format<'_>, command: &str, hash: u64) -> Option<(&'static [u8], Vec<u8>)> {
    let text = format!("daventry {command} {hash:016x}");
    match format {
        Format::Png => {
            let chunk = format!("tEXtSoftware\0{text}").into_bytes();
            let [length, check] = [chunk.len() as u32 - 4, crc32fast::hash(&chunk)];
            let ending = [&length.to_be_bytes(), &chunk[..], &check.to_be_bytes(), PNG_END];
            Some((PNG_END, ending.concat()))
        }
        Format::Zip => {
            Some((ZIP_END, [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()))
        }
        Format::Html => Some((b"", format!("<!-- {text} -->\n").into())),
        Format::Commented => Some((b"\n", format!("\n\n# {text}\n").into())),
        Format::Log | Format::Save(_) | Format::Other => None,
    }
}

/// `None` if the format has no place for one.
pub(super) fn with_seal(format: Format<'_>, command: &str, data: &[u8]) -> Option<Vec<u8>> {
    let body = data.strip_suffix(endings(format, command, 0)?.0)?;
    Some([body, &endings(format, command, hash(command, body))?.1].concat())
}

pub(super) fn is_intact(format: Format<'_>, command: &str, file: &[u8]) -> bool {
    let check = || {
        let length = file.len().checked_sub(endings(format, command, 0)?.1.len())?;
        let (body, ending) = file.split_at(length);
        Some(ending == endings(format, command, hash(command, body))?.1)
    };
    check() == Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_or_another_command_breaks_a_seal() {
        for (format, ending) in [
            (Format::Png, PNG_END),
            (Format::Zip, ZIP_END),
            (Format::Html, b""),
            (Format::Commented, b"\n"),
        ] {
            let data = [b"content", ending].concat();
            let file = with_seal(format, "atlas", &data).unwrap();
            assert!(is_intact(format, "atlas", &file));
            assert!(!is_intact(format, "depth", &file) && !is_intact(format, "atlas", &data));
            assert!(!is_intact(format, "atlas", &[&file[..], b"\n"].concat()));
            for at in 0..file.len() {
                let mut changed = file.clone();
                changed[at] ^= 1;
                assert!(!is_intact(format, "atlas", &changed));
            }
        }
    }

    #[test]
    fn the_first_form_of_a_seal_holds() {
        assert!(is_intact(Format::Html, "atlas", b"<p><!-- daventry atlas 48b39ae1eff0c327 -->\n"));
    }
}
