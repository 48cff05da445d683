//! The prover against plain minimax.

mod minimax;

use minimax::{lopsided_positions, mates_within};
use plumb_board::Position;
use plumb_search::{
    Control,
    prover::{MAX_MOVES, Proof, Prover, StopCondition},
};

fn prove(position: &Position, limit: u8, threads: usize) -> (Prover, Option<Proof>) {
    let (prover, control) = (Prover::new(position.clone(), 1).unwrap(), Control::default());
    let patience = StopCondition { control: &control, deadline: None };
    prover.run(limit, threads, patience);
    let proof = prover.proof(patience).ok();
    (prover, proof)
}

fn assert_has_no_hole(proof: &Proof) {
    for step in proof.steps() {
        let after = step.position.play(step.mate.first);
        assert!(
            step.position.is_legal(step.mate.first) && (after.legal_move_count() > 0 || after.in_check())
        );
        assert!(
            after
                .legal_moves()
                .into_iter()
                .all(|mv| proof.answer(&after.play(mv)).unwrap().moves < step.mate.moves)
        );
    }
}

#[test]
fn mate_and_no_mate_agree_with_minimax() {
    let mut outcomes = [0, 0];
    for (number, position) in lopsided_positions(5).take(400).enumerate() {
        let shortest = (1..=3).find(|&moves| mates_within(&position, moves)).map(|moves| moves as u8);
        let (prover, proof) = prove(&position, 3, 1 + number % 2);
        let findings = prover.findings();
        assert_eq!(findings.mate.map(|mate| mate.moves), shortest, "{position}");
        assert_eq!(findings.none_within, shortest.map_or(3, |moves| moves - 1), "{position}");
        assert_eq!(proof.inspect(assert_has_no_hole).is_some(), shortest.is_some());
        outcomes[usize::from(shortest.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 20), "{outcomes:?}");
}

#[test]
fn a_long_mate_is_shortened_and_proved_in_little_memory() {
    let position = "8/8/8/8/8/2k5/8/K5Q1 w".parse().unwrap();
    let (prover, proof) = prove(&position, MAX_MOVES, 1);
    let (findings, proof) = (prover.findings(), proof.unwrap());
    assert!(findings.is_shortest() && findings.none_within >= 5, "{findings:?}");
    assert_has_no_hole(&proof);
    assert_eq!(proof.answer(&position), findings.mate);
}

#[test]
fn finished_games_and_dead_material_have_no_mate() {
    for fen in
        ["7k/5Q2/6K1/8/8/8/8/8 b", "7k/6Q1/6K1/8/8/8/8/8 b", "7k/8/8/8/8/8/B7/K7 w", "7k/7r/8/8/8/8/8/K7 w"]
    {
        let findings = prove(&fen.parse().unwrap(), MAX_MOVES, 1).0.findings();
        assert_eq!((findings.mate, findings.none_within), (None, MAX_MOVES), "{fen}");
    }
}
