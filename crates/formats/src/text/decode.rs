//! From bytes to text: `chardetng` guesses what is not Unicode, and `encoding_rs` decodes it.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{WINDOW, excerpt};

/// An encoding that a user has named, by any of the labels that browsers know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let find = |label: String| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let found = find(label.replace('_', "-")).or_else(|| find(label.replace(['-', '_'], "")));
        found.map(Self).ok_or_else(|| {
            format!("'{}' is not an encoding, such as utf-8, windows-1250, koi8-r or cp866", excerpt(label))
        })
    }
}

/// Decodes one file.
pub enum Decoder {
    Known(encoding_rs::Decoder),
    /// UTF-8 where it is valid and the detector's guess elsewhere, since collections are pasted from both.
    Guessing(Box<EncodingDetector>),
}

impl Decoder {
    pub fn new(named: Option<Encoding>, start: &[u8]) -> Self {
        let marked = encoding_rs::Encoding::for_bom(start).map(|(encoding, _)| encoding);
        // The detector does not know UTF-16.
        let reads_as_ascii = |order: &&'static encoding_rs::Encoding| {
            let sample = &start[..start.len().min(1024)];
            let (text, _) = order.decode_without_bom_handling(sample);
            text.chars().filter(|&letter| letter.is_ascii() && letter != '\0').count() > sample.len() / 6
        };
        let utf16 =
            [UTF_16LE, UTF_16BE].into_iter().find(|order| marked == Some(order) || reads_as_ascii(order));
        match named.map(|named| named.0).or(utf16) {
            Some(known) => Self::Known(known.new_decoder()),
            None => Self::Guessing(Box::new(EncodingDetector::new(Iso2022JpDetection::Deny))),
        }
    }

    /// Takes whole characters out of `bytes`, and hands them on in pieces, each with the doubt about it.
    pub fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool, mut take: impl FnMut(&str, Option<String>)) {
        match self {
            Self::Known(decoder) => {
                let mut text = String::with_capacity(3 * bytes.len() + 16);
                let (_, _, is_damaged) = decoder.decode_to_string(bytes, &mut text, is_last);
                let (sound, rest) = text.split_at(text.find('\u{FFFD}').unwrap_or(text.len()));
                take(sound, None);
                take(rest, is_damaged.then(|| format!("some bytes are not {}", decoder.encoding().name())));
                bytes.clear();
            }
            Self::Guessing(detector) => {
                let whole = if is_last { bytes.len() } else { whole_lines(bytes) };
                match str::from_utf8(&bytes[..whole]) {
                    Ok(text) => take(text, None),
                    Err(_) => guess(detector, &bytes[..whole], take),
                }
                bytes.drain(..whole);
            }
        }
    }
}

fn ends_a_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// No encoding that can be guessed has these bytes inside a character.
fn ends_a_word(byte: &u8) -> bool {
    *byte < b'0'
}

/// A line that is too long to wait for is cut between words, or at least between characters of UTF-8.
fn whole_lines(bytes: &[u8]) -> usize {
    let last =
        |is_cut: fn(&u8) -> bool| bytes.iter().rposition(is_cut).filter(|cut| bytes.len() - cut < WINDOW);
    let cut = last(ends_a_line).or_else(|| last(ends_a_word)).or_else(|| last(|byte| byte & 0xC0 != 0x80));
    cut.unwrap_or(bytes.len())
}

fn guess(detector: &mut EncodingDetector, bytes: &[u8], mut take: impl FnMut(&str, Option<String>)) {
    // The detector knows languages, and would be misled by moves and by signs such as `±`.
    let is_prose = |word: &&[u8]| word.len() > 1 && !word.iter().any(u8::is_ascii_digit);
    for word in bytes.split(ends_a_word).filter(is_prose).filter(|word| str::from_utf8(word).is_err()) {
        _ = [b" ", word, b" "].map(|part| detector.feed(part, false));
    }
    let encoding = detector.guess(None, Utf8Detection::Deny);
    let doubt =
        || Some(format!("the text is not UTF-8, and its encoding is guessed to be {}", encoding.name()));
    for line in bytes.split_inclusive(ends_a_line) {
        let invalid: usize = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        // In other scripts, two letters are now and then valid UTF-8 by chance.
        let is_partly_utf8 =
            encoding == WINDOWS_1252 || 4 * invalid <= line.iter().filter(|byte| !byte.is_ascii()).count();
        if !is_partly_utf8 {
            take(&encoding.decode_without_bom_handling(line).0, doubt());
            continue;
        }
        for chunk in line.utf8_chunks() {
            take(chunk.valid(), None);
            if !chunk.invalid().is_empty() {
                take(&encoding.decode_without_bom_handling(chunk.invalid()).0, doubt());
            }
        }
    }
}
