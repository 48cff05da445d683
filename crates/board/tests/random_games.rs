//! Properties that hold in every position of seeded random games.

use plumb_board::{Bitboard, Color, Move, MoveSet, Position, Role, Square, Variant, random::Random};

fn positions(seed: u64, games: usize) -> Vec<Position> {
    let mut random = Random::new(seed);
    let mut all = Vec::new();
    for game in 0..games {
        let mut position = Position::chess960(if game % 2 == 0 { 518 } else { random.below(960) }).unwrap();
        while position.halfmove_clock() < 60 && position.fullmove_number() < 100 {
            all.push(position.clone());
            let Some(&mv) = random.pick(&position.legal_moves()) else { break };
            position = position.play(mv);
        }
    }
    all
}

#[test]
fn moves_and_their_results_agree_with_cozy_chess() {
    for position in positions(1, 200) {
        let oracle = cozy_chess::Board::from_fen(&position.shredder_fen(), true).unwrap();
        let mut expected = Vec::new();
        oracle.generate_moves(|moves| {
            expected.extend(moves.into_iter().map(|mv| mv.to_string()));
            false
        });
        let mut found: Vec<_> = position.legal_moves().iter().map(|mv| mv.uci(Variant::Chess960)).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{position:?}");
        assert_eq!(position.legal_move_count(), expected.len());

        let special = |mv: &Move| !mv.is_quiet() || mv.is_castling() || mv.to_bits().is_multiple_of(11);
        for mv in position.legal_moves().into_iter().filter(special) {
            let mut after = oracle.clone();
            after.play(mv.uci(Variant::Chess960).parse().unwrap());
            assert_eq!(position.play(mv), format!("{after:#}").parse().unwrap(), "{mv} in {position:?}");
        }
    }
}

#[test]
fn fen_restores_the_whole_position_with_its_keys() {
    for position in positions(2, 60) {
        assert_eq!(Position::from_fen(&position.fen(), Variant::Chess960).unwrap(), position);
        assert_eq!(position.shredder_fen().parse::<Position>().unwrap(), position);
    }
}

#[test]
fn is_legal_accepts_exactly_the_generated_moves() {
    for position in positions(3, 40).into_iter().step_by(11) {
        let mut generated: Vec<_> = position.legal_moves().iter().map(|mv| mv.to_bits()).collect();
        generated.sort();
        let accepted: Vec<_> =
            (1..=u16::MAX).filter(|&bits| position.is_legal(Move::from_bits(bits).unwrap())).collect();
        assert_eq!(accepted, generated, "{position:?}");
    }
}

#[test]
fn noisy_and_quiet_moves_make_up_all_moves() {
    for position in positions(4, 40) {
        for (set, quiet) in [(MoveSet::Noisy, false), (MoveSet::Quiet, true)] {
            let mut found = Vec::new();
            position.for_each_move(set, |mv| found.push(mv));
            let expected: Vec<_> =
                position.legal_moves().into_iter().filter(|mv| mv.is_quiet() == quiet).collect();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn no_check_is_ruled_out() {
    for position in positions(7, 60) {
        let (mut listed, legal) = (Vec::new(), position.legal_moves());
        position.for_each_possible_check(|mv| listed.push(mv));
        assert!(legal.iter().all(|&mv| listed.contains(&mv) || !position.play(mv).in_check()), "{position}");
        assert!(listed.iter().all(|mv| legal.contains(mv)), "{position}");
        assert_eq!(position.is_checkmate(), position.in_check() && legal.is_empty(), "{position}");
    }
}

#[test]
fn move_text_reads_back_in_both_variants() {
    for position in positions(5, 20) {
        for mv in position.legal_moves() {
            assert_eq!(position.parse_move(&mv.uci(Variant::Standard)), Ok(mv));
            assert_eq!(position.parse_move(&mv.uci(Variant::Chess960)), Ok(mv));
        }
    }
}

#[test]
fn exchanges_agree_with_playing_out_the_captures() {
    fn best_gain(position: &Position, on: Square, occupied: Bitboard, side: Color, victim: Role) -> i32 {
        let takers = position.attackers(on, occupied) & occupied & position.by_color(side);
        let cheapest =
            Role::ALL.into_iter().find_map(|role| Some((role, (takers & position.by_role(role)).first()?)));
        let Some((role, from)) = cheapest else { return 0 };
        if victim == Role::King {
            return 10_000;
        }
        (victim.see_value() - best_gain(position, on, occupied ^ from, !side, role)).max(0)
    }

    for position in positions(6, 60) {
        for mv in position.legal_moves().into_iter().filter(|mv| !mv.is_castling()) {
            let after = position.play(mv);
            let (moved, placed) =
                (position.piece_at(mv.from()).unwrap().role(), after.piece_at(mv.to()).unwrap().role());
            let gain = position.captured_by(mv).map_or(0, Role::see_value) + placed.see_value()
                - moved.see_value()
                - best_gain(&after, mv.to(), after.occupied(), after.turn(), placed);
            assert!(position.see_ge(mv, gain) && !position.see_ge(mv, gain + 1), "{mv} in {position}");
        }
    }
}
