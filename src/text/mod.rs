//! Numbers and words as people type them, and text as they save it, with any line ends.

mod choice;
pub(crate) mod number;
pub(crate) mod sizes;

pub(crate) use choice::{choose, name_choices};
pub use number::{grouped, positive, whole};

use std::path::Path;

use encoding_rs::UTF_8;

use crate::{Error, Result};

/// The text in `bytes`, with LF line ends. It is UTF-8 unless a byte-order mark says otherwise,
/// and U+FFFD stands for any bytes that are not.
pub fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The same for a stream, whose line ends stay as they are.
#[cfg(feature = "io")]
pub(crate) fn decoder(source: impl std::io::Read) -> impl std::io::Read {
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    builder.encoding(Some(UTF_8)).bom_override(true).build(source)
}

/// Reads a small text file.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(path.display(), cause))?;
    Ok(decode(&bytes))
}

/// A user's words as a message shows them: in backticks, short, and with no control character.
pub fn quote(words: &str) -> String {
    const SHOWN: usize = 40;
    let visible = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    let start: String = words.chars().take(SHOWN).map(visible).collect();
    format!("`{start}{}`", if words.chars().nth(SHOWN).is_some() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_byte_order_mark_changes_the_encoding() {
        let forms: [(&[u8], &str); 5] = [
            (b"8\xc3\xa9\n", "8é\n"),
            (b"\xef\xbb\xbf8\xc3\xa9\r\n", "8é\n"),
            (b"\xff\xfe8\0\xe9\0\r\0\n\0", "8é\n"),
            (b"\xfe\xff\x008\0\xe9\0\n", "8é\n"),
            (b"8\xe9\r", "8\u{fffd}\n"),
        ];
        for (bytes, text) in forms {
            assert_eq!(decode(bytes), text, "{bytes:?}");
            #[cfg(feature = "io")]
            assert_eq!(std::io::read_to_string(decoder(bytes)).unwrap().trim(), text.trim());
        }
    }
}
