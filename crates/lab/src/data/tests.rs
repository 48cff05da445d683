use std::{fs, path::Path};

use plumb_board::{Role, random::Random};

use super::{codec::Frame, reader::Games, *};

/// Random games of chess and Chess960, scored by material.
pub fn random_games(seed: u64, count: usize) -> Vec<Record> {
    let mut random = Random::new(seed);
    (0..count).map(|_| random_game(&mut random)).collect()
}

fn random_game(random: &mut Random) -> Record {
    let start = Position::chess960(random.below(960)).unwrap();
    let (mut position, mut plies) = (start.clone(), Vec::new());
    while let Some(&mv) = random.pick(&position.legal_moves()).filter(|_| plies.len() < 120) {
        plies.push(Ply { mv, score: material_lead(&position, position.turn()) });
        position = position.play(mv);
    }
    let outcome = match material_lead(&position, Color::White) {
        ..-200 => Outcome::BlackWins,
        -200..=200 => Outcome::Draw,
        _ => Outcome::WhiteWins,
    };
    Record { start, plies, outcome }
}

fn material_lead(position: &Position, color: Color) -> i16 {
    let lead = |role| position.pieces(color, role).len() as i16 - position.pieces(!color, role).len() as i16;
    Role::ALL.into_iter().map(|role| lead(role) * [100, 300, 300, 500, 900, 0][role]).sum()
}

pub fn read_all(path: &Path) -> Vec<Record> {
    let mut found = Vec::new();
    let keep = |record| {
        found.push(record);
        Ok(())
    };
    read(&[path.to_owned()], keep).unwrap();
    found
}

fn encode(records: &[Record]) -> Vec<u8> {
    records.iter().flat_map(|record| record.to_bytes().unwrap()).collect()
}

/// The games and the warnings.
fn decode(bytes: &[u8]) -> anyhow::Result<(Vec<Record>, Vec<String>)> {
    let (mut games, mut records, mut warnings) = (Games::new(bytes), Vec::new(), Vec::new());
    while let Some(record) = games.next(&mut |warning| warnings.push(warning))? {
        records.push(record);
    }
    Ok((records, warnings))
}

fn version_1() -> Vec<u8> {
    [
        &b"\xC7PLG\x01\x28\x00"[..],
        b"\x02\x1E",
        b"1k6/8/8/8/8/8/8/RK6 w A - 3 40",
        b"\x01\x10\xBC\x02\x39\x0E\xCF\x8A",
        b"\x61\x4E\x26\x45",
    ]
    .concat()
}

#[test]
fn version_1_is_read_and_written_as_it_always_was() {
    let (records, warnings) = decode(&version_1()).unwrap();
    assert_eq!((records.len(), warnings.len()), (1, 0));
    let record = &records[0];
    assert_eq!(record.start.shredder_fen(), "1k6/8/8/8/8/8/8/RK6 w A - 3 40");
    assert_eq!(Color::ALL.map(|color| record.outcome.points(color)), [1.0, 0.0]);
    let plies: Vec<_> = record.plies.iter().map(|ply| format!("{} {}", ply.mv, ply.score)).collect();
    assert_eq!(plies, ["b1a1 700", "b8a8 -30001"]);
    assert!(record.plies[0].mv.is_castling());
    assert_eq!(record.to_bytes().unwrap(), version_1());
}

#[test]
fn quiet_positions_leave_out_checks_captures_and_mates() {
    let (mut position, mut plies) = (Position::default(), Vec::new());
    for (text, score) in [("e2e4", 1), ("d7d5", i16::MIN), ("f1b5", 3), ("c7c6", 4), ("b5c6", 5)] {
        let mv = position.parse_move(text).unwrap();
        plies.push(Ply { mv, score });
        position = position.play(mv);
    }
    let record = Record { start: Position::default(), plies, outcome: Outcome::Draw };
    assert_eq!(record.positions().filter(|(position, ply)| position.is_legal(ply.mv)).count(), 5);
    assert_eq!(record.quiet_positions().map(|(_, ply)| ply.score).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn joined_files_longer_than_the_buffer_read_back_whole() {
    let games = random_games(1, 50);
    let (records, warnings) = decode(&encode(&games).repeat(100)).unwrap();
    assert_eq!((records.len(), warnings.len()), (5000, 0));
    assert!(records.chunks(50).all(|chunk| chunk == games));
}

#[test]
fn a_tear_or_a_changed_byte_costs_one_game() {
    let games = random_games(2, 3);
    let [first, middle, last] = [0, 1, 2].map(|index| encode(&games[index..=index]));
    for place in 0..middle.len() {
        let mut changed = middle.clone();
        changed[place] ^= 2;
        for damaged in [&middle[..place.max(1)], &changed] {
            let (records, warnings) = decode(&[&first, damaged, &last, damaged].concat()).unwrap();
            assert_eq!(records, [games[0].clone(), games[2].clone()]);
            assert_eq!(warnings.len(), 2);
            assert!(warnings[0].ends_with(&format!("at byte {}", first.len())), "{warnings:?}");
        }
    }
}

#[test]
fn nonsense_under_a_good_checksum_is_skipped() {
    let (good, mut random) = (encode(&random_games(3, 1)), Random::new(3));
    let mut skipped = 0;
    for _ in 0..2000 {
        let mut body = Frame::parse(&good).unwrap().body.to_vec();
        let place = random.below(body.len());
        body[place] = random.next_u64() as u8;
        body.truncate(random.below(4 * body.len()));
        let changed = Frame { version: 1, body: &body }.to_bytes().unwrap();
        let (records, warnings) = decode(&[changed, good.clone()].concat()).unwrap();
        assert_eq!(records.len() + warnings.len(), 2);
        assert!(records[0].positions().all(|(position, ply)| position.is_legal(ply.mv)));
        skipped += warnings.len();
    }
    assert!(skipped > 1000, "{skipped}");
}

#[test]
fn newer_versions_and_other_files_are_refused() {
    let newer = Frame { version: 2, body: b"anything" }.to_bytes().unwrap();
    assert!(decode(&[version_1(), newer].concat()).unwrap_err().to_string().contains("version 2"));
    for bytes in [&b""[..], b"1. e4 e5 *", &version_1()[..20]] {
        assert!(decode(bytes).unwrap_err().to_string().contains("no self-play games"));
    }
}

#[test]
fn appending_keeps_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("a.games"), random_games(4, 2));
    for game in &games {
        Appender::open(&path).unwrap().append(game).unwrap();
    }
    let illegal = Record { plies: games[0].plies[1..].to_vec(), ..games[0].clone() };
    assert!(Appender::open(&path).unwrap().append(&illegal).is_err());
    assert_eq!(read_all(&path), games);

    fs::write(&path, "1. e4 e5 *").unwrap();
    assert!(Appender::open(&path).is_err());
}
