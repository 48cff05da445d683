use std::io::{self, Write};

use encoding_rs::{IBM866, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

use super::*;

/// The text as far as it goes, and what ended it.
fn decode_as(bytes: &[u8], label: Option<&str>) -> (String, io::Result<()>) {
    let (mut source, mut text) = (Source::new(bytes, &["pgn"]), String::new());
    source.encoding = label.map(|label| label.parse().unwrap());
    while let length @ 1.. = source.ahead().len() {
        text += source.advance(length);
    }
    (text, source.check())
}

fn decode(bytes: &[u8]) -> String {
    let (text, end) = decode_as(bytes, None);
    end.map(|()| text).unwrap()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let file = archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(bytes).unwrap();
        let (packer, descriptor) = writer.finish().unwrap();
        packer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn every_encoding_gives_the_same_text_wherever_the_reads_divide_it() {
    // The unit's length is odd in both encodings, so some read ends at each place inside it.
    let text = "Réti ♘f3 😀!\n".repeat(WINDOW + 1);
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let files: [Vec<u8>; 6] = [
        marked.clone().into(),
        text.replace('\n', "\r\0").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
    ];
    for (index, file) in files.iter().enumerate() {
        assert!(decode(file) == text, "file {index}");
    }
    let unbroken = "♘é".repeat(WINDOW);
    assert!(decode(unbroken.as_bytes()) == unbroken);
}

#[test]
fn older_encodings_are_guessed_however_late_they_show() {
    let mut wrong = Vec::new();
    for (encoding, texts) in [
        (WINDOWS_1251, &["Петров, Иван", "Ні, це Іванчук", "Таль"][..]),
        (KOI8_R, &["Первенство города"]),
        (IBM866, &["Первенство города"]),
        (WINDOWS_1250, &["Wiśniewski, Paweł", "Dvořák, Jiří", "Ljubojević, Ljubomir Šahović"]),
        (WINDOWS_1253, &["Παπαϊωάννου, Ιωάννης"]),
        (
            WINDOWS_1252,
            &["Müller, Jörg", "Réti", "Muñoz", "Ibáñez", "Sørensen", "Åström", "Hübner", "Gonçalves"],
        ),
        (
            WINDOWS_1252,
            &["Ólafsson, Friðrik", "Lagrève", "São Paulo", "Città", "Weiß", "Þröstur", "Bjørn Næss"],
        ),
        (
            WINDOWS_1252,
            &["½-½", "Nf3 ±", "1–0", "Qh5†", "1… e5", "“so”", "it’s", "© 1999", "N° 1", "1ª ronda"],
        ),
    ] {
        for text in texts {
            let file = format!("{}[White \"{text}\"]\n", "1. e4 *\n".repeat(WINDOW / 4));
            let read = decode(&encoding.encode(&file).0);
            wrong.extend((read != file).then(|| format!("{text}: {}", read.lines().last().unwrap())));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn an_older_encoding_may_be_mixed_with_utf_8() {
    assert_eq!(decode(b"R\xE9ti \x96 R\xC3\xA9ti \xE9"), "Réti – Réti é");
    let both = [&WINDOWS_1251.encode("Петров, Иван\n").0[..], "Петров, Иван\n".as_bytes()].concat();
    assert_eq!(decode(&both), "Петров, Иван\n".repeat(2));
    assert!(decode(&"Петров, Иван".as_bytes()[..21]).starts_with("Петров, Ива"));
}

#[test]
fn a_named_encoding_overrides_the_guess() {
    assert_eq!(decode_as(b"R\xE9ti", Some("cp1251")).0, "Rйti");
    assert_eq!(decode_as("é".as_bytes(), Some("Latin-1")).0, "Ã©");
    assert!("klingon".parse::<Encoding>().unwrap_err().contains("windows-1250"));
}

#[test]
fn archives_are_unpacked_to_their_last_part() {
    let bzip2 = |text: &str| {
        let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).unwrap()
    };
    let zstd = |text: &str| {
        let frame =
            ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest);
        [&b"\x50\x2A\x4D\x18\x02\0\0\0.."[..], &frame].concat()
    };
    for pack in [gzip, bzip2, zstd] {
        assert_eq!(decode(&[pack("1. e4 "), pack("e5 *")].concat()), "1. e4 e5 *");
    }
    let second = utf16("\u{FEFF}1. d4", u16::to_le_bytes);
    let files =
        [("a.PGN", &b"1. e4"[..]), ("readme.txt", b"no"), ("__MACOSX/._a.pgn", b"no"), ("b/b.pgn", &second)];
    assert_eq!(decode(&zip(&files)), "1. e4\n\n1. d4");
    assert_eq!(decode(&zip(&[("games.txt", b"1. c4")])), "1. c4");
}

#[test]
fn what_cannot_be_read_is_named_after_the_text_before_it() {
    let (packed, zipped) = (gzip("1. e4 *"), zip(&[("a.pgn", b"1. e4 *")]));
    let noise: Vec<u8> = (0..=255).collect();
    for (bytes, text, cause) in [
        (&packed[..packed.len() - 4], "1. e4 *", "the gzip archive cannot be unpacked"),
        (&zipped[..zipped.len() - 4], "", "the zip archive cannot be unpacked"),
        (b"\x28\xB5\x2F\xFD....", "", "the zstd archive cannot be unpacked"),
        (b"\xFD7zXZ\0", "", "it is packed as xz"),
        (&noise, "", "it is binary data"),
    ] {
        let (read, end) = decode_as(bytes, None);
        let message = end.unwrap_err().to_string();
        assert!(read == text && message.starts_with(cause), "{read}: {message}");
    }
}
