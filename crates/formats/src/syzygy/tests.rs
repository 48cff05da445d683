use std::{fs, path::Path};

use plumb_board::{Color, Ending, Game, Piece, Role, Setup, Square, random::Random};

use super::*;
use crate::path::test_data;

fn public_tables() -> Tablebases {
    let (tables, warnings) = Tablebases::open(test_data("syzygy").to_str().unwrap());
    assert_eq!(
        (warnings, tables.max_pieces(), tables.wdl_tables(), tables.dtz_tables()),
        (vec![], 4, 35, 35)
    );
    tables
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Kings, and `pieces` in FEN's letters, on random squares.
fn scatter(pieces: &[char], halfmove_clock: u32, random: &mut Random) -> Option<Position> {
    let (mut setup, mut squares) = (Setup::default(), Square::ALL);
    random.shuffle(&mut squares);
    for (&letter, square) in ['K', 'k'].iter().chain(pieces).zip(squares) {
        setup.board[square] = Piece::from_letter(letter);
    }
    setup.halfmove_clock = halfmove_clock;
    setup.position().ok()
}

fn top_ranked(tables: &Tablebases, game: &Game) -> Vec<RankedMove> {
    let moves = tables.rank_moves(game, true).unwrap();
    moves.iter().copied().take_while(|ranked| ranked.rank == moves[0].rank).collect()
}

#[test]
fn every_table_has_its_usual_name() {
    let all = Material::all();
    assert_eq!((all.len(), all.iter().filter(|material| material.pieces() <= 5).count()), (1511, 145));
    assert!(all.iter().all(|&material| Material::from_name(&material.to_string()) == Some(material)));
    assert_eq!(Material::from_name("KQvKPN").unwrap().to_string(), "KNPvKQ");
    assert!(["KQK", "KvKX", "KQQQQQQvK"].iter().all(|name| Material::from_name(name).is_none()));
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn probes_agree_with_the_expected_values() {
    let tables = public_tables();
    let suite = fs::read_to_string(test_data("suites/syzygy_expected.epd")).unwrap();
    for line in suite.lines() {
        let position = position(line.split_once(" wdl_table").unwrap().0);
        let (wdl, dtz) = (tables.wdl(&position).unwrap() as i32, tables.dtz(&position).unwrap());
        assert!(line.ends_with(&format!(" wdl {wdl}; dtz {dtz};")), "{line}: {wdl}, {dtz}");
    }
    assert_eq!(suite.lines().count(), 200);
    assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/4K2R w K -")), None);
    assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/1RR1K2R w - -")), None);
    assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/4K3 w - -")), Some(Wdl::Draw));
    assert_eq!(tables.wdl(&position("8/8/8/8/pP6/8/8/k6K b - b3")), Some(Wdl::Win));
    assert_eq!(tables.take_warnings(), [""; 0]);
}

/// White does the worst that the top rank allows: it repeats if it can, and otherwise dawdles.
/// Black resists longest, or in half of the games repeats whenever it can.
#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn any_top_ranked_move_wins_a_won_position() {
    let tables = public_tables();
    let letters: Vec<char> = "QRBNPqrbnp".chars().collect();
    let (mut random, mut won) = (Random::new(1), 0);
    while won < 200 {
        let pieces = [letters[random.below(5)], letters[random.below(10)]];
        let Some(start) = scatter(&pieces, random.below(90) as u32, &mut random) else { continue };
        let mut game = Game::new(start);
        if game.ending().is_some() || top_ranked(&tables, &game)[0].wdl != Wdl::Win {
            continue;
        }
        // A win that zeroes on the very last ply may be a rounded one that does not.
        if tables.dtz(game.start()).unwrap() + game.start().halfmove_clock() as i32 == 100 {
            continue;
        }
        while game.ending().is_none() {
            let position = game.position();
            let repeats =
                |ranked: &RankedMove| game.repeatable_keys().contains(&position.play(ranked.mv).key());
            let is_free = position.turn() == Color::Black && won % 2 == 0;
            let moves =
                if is_free { tables.rank_moves(&game, true).unwrap() } else { top_ranked(&tables, &game) };
            let worst = moves.iter().max_by_key(|ranked| (repeats(ranked), ranked.dtz.unwrap().abs()));
            game.play(worst.unwrap().mv).unwrap();
        }
        assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::White }), "{game:?}");
        won += 1;
    }
    assert_eq!(tables.take_warnings(), [""; 0]);
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn the_counter_and_repetitions_change_the_result() {
    let tables = public_tables();
    let best = |game: &Game, rule| tables.rank_moves(game, rule).unwrap()[0];
    let late = |turn| Game::new(position(&format!("8/8/8/3k4/8/8/8/R3K3 {turn} - - 90 80")));
    assert_eq!([true, false].map(|rule| best(&late('w'), rule).wdl), [Wdl::CursedWin, Wdl::Win]);
    assert_eq!([true, false].map(|rule| best(&late('b'), rule).wdl), [Wdl::BlessedLoss, Wdl::Loss]);
    let mate = best(&position("3k4/8/3K4/8/8/8/8/R7 w - - 99 80").into(), true);
    assert_eq!((mate.mv.to_string().as_str(), mate.wdl), ("a1a8", Wdl::Win));

    let mut game = Game::new(position("8/8/8/3k4/8/8/8/R3K3 w - -"));
    let mut play = |moves: &str| {
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        tables.rank_moves(&game, true).unwrap()
    };
    let draws = |moves: Vec<RankedMove>| {
        moves
            .iter()
            .filter(|ranked| ranked.wdl == Wdl::Draw)
            .map(|ranked| ranked.mv.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(draws(play("a1a2 d5d6 a2a1 d6d5 a1a2 d5d6")), ["a2a1"]);
    assert_eq!(draws(play("a2a1")), ["d6d5"]);
}

#[test]
fn folders_and_files_that_cannot_be_used_are_named() {
    let [empty, damaged] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(damaged.path().join("KQvK.rtbw"), [0; 100]).unwrap();
    fs::write(damaged.path().join("KRvK.rtbz"), [0; 80]).unwrap();
    let (empty, damaged) = (empty.path().display(), damaged.path().display());
    let (tables, warnings) = Tablebases::open(&format!("{empty}; {empty}/absent;;{damaged}"));
    assert_eq!(warnings.len(), 4, "{warnings:?}");
    for part in ["holds no tables", "absent cannot be read", "KQvK.rtbw is damaged", "KRvK.rtbz is damaged"] {
        assert!(warnings.iter().any(|warning| warning.contains(part)), "{warnings:?}");
    }
    assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/Q3K3 w - -")), None);
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn a_missing_table_is_named_once_and_wdl_alone_still_ranks() {
    let source = test_data("syzygy/KRvK.rtbw");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), fs::read(source).unwrap()).unwrap();
    let (tables, _) = Tablebases::open(folder.path().to_str().unwrap());
    for _ in 0..2 {
        assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/Q3K3 w - -")), None);
        let moves = tables.rank_moves(&position("8/8/8/8/8/1k6/8/R3K3 w - -").into(), true).unwrap();
        assert!(moves.iter().all(|ranked| ranked.dtz.is_none()));
        assert_eq!((moves[0].wdl, moves[moves.len() - 1].wdl), (Wdl::Win, Wdl::Draw));
    }
    assert_eq!(
        tables.take_warnings(),
        ["Syzygy table KQvK.rtbw is missing", "Syzygy table KRvK.rtbz is missing"]
    );
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn corrupted_tables_never_stop_play() {
    let source = test_data("syzygy");
    let (folder, names) = (tempfile::tempdir().unwrap(), ["KRvK.rtbw", "KRvK.rtbz"]);
    let (mut random, mut noticed) = (Random::new(1), 0);
    for round in 0..60 {
        let mut files = names.map(|name| fs::read(source.join(name)).unwrap());
        let victim = &mut files[round % 2];
        if round % 3 == 0 {
            victim.truncate(victim.len() - 64 * (1 + random.below(victim.len() / 64)));
        } else {
            let start = random.below(victim.len().min(400));
            victim.iter_mut().skip(start).take(8).for_each(|byte| *byte = random.next_u64() as u8);
        }
        names.iter().zip(files).for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        let (tables, mut warnings) = Tablebases::open(folder.path().to_str().unwrap());
        for position in (0..100).filter_map(|_| scatter(&[Role::Rook.letter()], 0, &mut random)) {
            let count = tables.rank_moves(&position.clone().into(), true).map(|moves| moves.len());
            assert!(count.is_none_or(|count| count == position.legal_move_count()));
        }
        warnings.extend(tables.take_warnings());
        assert!(warnings.len() <= 2, "{warnings:?}");
        noticed += usize::from(!warnings.is_empty());
    }
    println!("noticed {noticed} of 60");
    assert!(noticed >= 30, "{noticed}");
}

#[test]
fn a_wrong_folder_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (inner, table) = (folder.path().join("3-4-5"), folder.path().join("3-4-5/KQvK.rtbw"));
    fs::create_dir(&inner).unwrap();
    fs::write(&table, []).unwrap();
    let warning = |path: &Path| Tablebases::open(&format!("\"{}\"", path.display())).1.concat();
    assert!(warning(folder.path()).ends_with(&format!("its subfolders do; give {}", inner.display())));
    assert!(warning(&table).contains("is a file"));
    assert!(warning(Path::new("absent")).contains(env::current_dir().unwrap().to_str().unwrap()));
}

#[test]
fn a_table_that_the_system_cannot_read_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut bytes) = (folder.path().join("KQvK.rtbw"), [0xff; 80]);
    bytes[..4].copy_from_slice(&<Chess as shakmaty_syzygy::Syzygy>::TBW.magic);
    fs::write(&path, bytes).unwrap();
    let (tables, _) = Tablebases::open(folder.path().to_str().unwrap());
    let search = || {
        tables.retry_unreadable();
        assert_eq!(tables.wdl(&position("4k3/8/8/8/8/8/8/Q3K3 w - -")), None);
        tables.take_warnings().concat()
    };
    fs::remove_file(&path).unwrap();
    assert!(search().contains("cannot be read"));
    assert_eq!(search(), "");
    fs::write(&path, bytes).unwrap();
    assert!(search().contains("is damaged"), "only reading it can show that");
}
