//! Why a position scores what it does: its mates and threats, the classical terms, and what each piece is
//! worth to the network.

mod json;
mod threats;

pub use json::ExplanationJson;
use plumb_board::{Color, Piece, Position, Square};
use plumb_eval::{
    classical::{self, Blend, Feature, Psqt, Tapered, Term},
    mop_up,
    nnue::Network,
    wdl::WdlModel,
};
pub use threats::{Threat, threats};

/// All scores are White's view, in the centipawns of the engine's own output.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub terms: Vec<TermScore>,
    pub classical: i32,
    pub network: i32,
    /// For each piece but the kings, the network's score less its score without that piece.
    pub piece_worths: Vec<(Square, Piece, i32)>,
}

#[derive(Clone, Debug)]
pub struct TermScore {
    pub name: &'static str,
    /// What the term gives White and Black, each from its own view.
    pub sides: [i32; 2],
    /// The difference, as it would count in a pure middlegame and in a pure endgame.
    pub phases: [i32; 2],
    /// The difference, as it counts here.
    pub total: i32,
}

pub fn explain(position: &Position) -> Explanation {
    let network = Network::built_in();
    let for_white = |score: i32| score * classical::sign(position.turn());
    let by_network = |score: i32| WdlModel::NETWORK.centipawns(for_white(score), position);
    let (whole, bonus) = (network.evaluate(position), mop_up::bonus(position));
    let worth = |square: Square| {
        Some((
            square,
            position.piece_at(square)?,
            by_network(whole - network.evaluate_without(position, square)?),
        ))
    };
    let classical = for_white(classical::evaluate(position, Psqt::of(position)) + bonus);
    Explanation {
        terms: terms(position, for_white(bonus)),
        classical: WdlModel::CLASSICAL.centipawns(classical, position),
        network: by_network(whole + bonus),
        piece_worths: position.occupied().into_iter().filter_map(worth).collect(),
    }
}

pub(crate) fn terms(position: &Position, mop_up_bonus: i32) -> Vec<TermScore> {
    let features = classical::features(position);
    let sum = |wanted: &dyn Fn(&Feature) -> bool| {
        features.iter().filter(|feature| wanted(feature)).map(Feature::value).sum()
    };
    let blend = Blend::of(position, sum(&|_| true));
    let scaled = |score: i32| WdlModel::CLASSICAL.centipawns(score, position);

    let mut groups: Vec<&'static str> = Term::ALL.iter().map(|term| term.group()).collect();
    groups.dedup();
    let score_of = |name: &'static str| {
        let [white, black]: [Tapered; 2] =
            Color::ALL.map(|color| sum(&|feature| feature.color == color && feature.term.group() == name));
        let both = white + black;
        TermScore {
            name,
            sides: [blend.apply(white), -blend.apply(black)].map(scaled),
            phases: [both.middlegame(), both.endgame()].map(scaled),
            total: scaled(blend.apply(both)),
        }
    };
    let mut terms: Vec<TermScore> = groups.into_iter().map(score_of).collect();
    if mop_up_bonus != 0 {
        let total = scaled(mop_up_bonus);
        terms.push(TermScore {
            name: "Lone king",
            sides: [total.max(0), (-total).max(0)],
            phases: [total; 2],
            total,
        });
    }
    terms
}

#[cfg(test)]
mod tests {
    use plumb_board::{Game, random::Random};

    use super::*;

    #[test]
    fn the_terms_add_up_to_the_score() {
        let mut random = Random::new(1);
        for plies in (0..300).step_by(3) {
            let explanation = explain(Game::random(&Position::default(), plies, &mut random).position());
            let sum: i32 = explanation.terms.iter().map(|term| term.total).sum();
            assert!(
                sum.abs_diff(explanation.classical) as usize <= explanation.terms.len(),
                "{explanation:?}"
            );
        }
    }

    #[test]
    fn a_queen_is_worth_more_than_a_pawn_to_its_own_side() {
        let worths = explain(&Position::default()).piece_worths;
        let worth = |square| worths.iter().find(|worth| worth.0 == square).unwrap().2;
        assert_eq!(worths.len(), 30);
        assert!(worth(Square::D1) > worth(Square::F2) && worth(Square::F2) > 0 && worth(Square::D8) < 0);
    }
}
