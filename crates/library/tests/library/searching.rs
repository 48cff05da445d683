use plumb_board::{Position, Variant, random::Random};
use plumb_formats::pgn::Game;
use plumb_library::{Filter, Library, Order};
use serde_json::Value;

use crate::{import, library};

#[test]
fn words_are_found_whatever_their_accents_apostrophes_and_spelling() {
    let (library, _folder) = library();
    let file = "[White \"Müller\"] [Black \"Łukasz\"] 1. e4 c5 *\n\n[White \"Петров\"] 1. Nf3 d5 2. c4 *\n\n\
        [White \"Kasparov\"] [Black \"John\"] 1. e4 e5 2. f4 *";
    import(&library, file);
    for (words, ids) in [
        ("muller", &[1][..]),
        ("Mueller", &[1]),
        ("mu\u{308}ller lukasz", &[1]),
        ("Sicilian Defence", &[1]),
        ("Reti", &[2]),
        ("ПЕТР", &[2]),
        ("petrov", &[2]),
        ("King’s Gambit", &[3]),
        ("kings gambit", &[3]),
        ("sparo", &[3]),
        ("joe", &[]),
        (" , ", &[1, 2, 3]),
    ] {
        assert_eq!(
            library.ids(&Filter { anywhere: words.into(), ..Filter::default() }).unwrap(),
            ids,
            "{words}"
        );
    }
}

#[test]
fn a_position_is_found_at_any_ply_and_follows_another_programs_changes() {
    let (library, folder) = library();
    let other = Library::open(folder.path()).unwrap();
    let played = plumb_board::Game::random(&Position::default(), 120, &mut Random::new(3));
    let mut game = Game::new(Position::default(), Variant::Standard);
    played.moves().iter().fold(Game::ROOT, |parent, &mv| game.add(parent, Some(mv)));
    let filter = Filter { position: Some(played.position().clone()), ..Filter::default() };
    let plies = || -> Vec<_> {
        library.list(&filter, Order::default(), 0, 9).unwrap().games.iter().map(|game| game.ply).collect()
    };
    assert_eq!(plies(), []);
    other.create(&game, &Value::Null).unwrap();
    assert_eq!(plies(), [Some(120)]);
    other.delete(1, None).unwrap();
    assert_eq!(plies(), []);
}
