//! One training game, from its start to its result.

use plumb_board::{Color, Ending, Game, Position, random::Random};
use plumb_search::TablebaseWdl;

use super::starts::Start;
use crate::{
    data::{self, Outcome, Ply, Record},
    teacher::Teacher,
};

/// One game in this many is played to its end, so that the net also learns to finish.
const UNADJUDICATED_ONE_IN: usize = 12;
const WON_SCORE: i16 = 1400;
const WON_PLIES: usize = 4;
const DRAWN_SCORE: i16 = 25;
const DRAWN_PLIES: usize = 10;
/// Until this ply a level score ends only a game with few pieces.
const EARLIEST_DRAW_PLY: usize = 70;
const FEW_PIECES: usize = 8;
/// The stride grows by itself for each lead of this size: the surer the result, the less a search teaches.
const LEAD_PER_STRIDE: u16 = 500;
/// A game goes on this long within the tablebases, whose exact labels are the best that the net gets.
const PLIES_IN_THE_TABLES: usize = 8;

/// A game of a teacher against itself. The same generator gives the same game.
pub fn self_play(teacher: &mut Teacher, stride: usize, random: &mut Random) -> Record {
    teacher.new_game();
    let start = Start::draw(random).position(teacher, random);
    play(std::slice::from_mut(teacher), start, stride, random.below(UNADJUDICATED_ONE_IN) != 0)
}

/// The players take turns, the first one first. Each search's line is played for up to `stride` quiet positions.
pub fn play(players: &mut [Teacher], start: Position, stride: usize, adjudicates: bool) -> Record {
    let (mut game, mut plies, mut plies_in_the_tables) = (Game::new(start.clone()), Vec::new(), 0);
    let winner = loop {
        let (player, turn) = (&mut players[plies.len() % players.len()], game.position().turn());
        if let Some(ending) = game.ending() {
            break matches!(ending, Ending::Checkmate { .. }).then_some(!turn);
        }
        match player.verdict(game.position()) {
            Some(TablebaseWdl::Win) if plies_in_the_tables == PLIES_IN_THE_TABLES => break Some(turn),
            Some(TablebaseWdl::Loss) if plies_in_the_tables == PLIES_IN_THE_TABLES => break Some(!turn),
            Some(TablebaseWdl::Draw) if plies_in_the_tables == PLIES_IN_THE_TABLES => break None,
            Some(_) => plies_in_the_tables += 1,
            None => match adjudicate(&plies, game.position()) {
                Some(winner) if adjudicates => break winner,
                _ => {}
            },
        }
        let line = player.principal_variation(&game);
        follow(&line, stride, player, &mut game, &mut plies);
    };
    let outcome = winner.map_or(Outcome::Draw, |winner| [Outcome::WhiteWins, Outcome::BlackWins][winner]);
    Record { start, plies, outcome }
}

/// Plays the head of a line. With a stride, checks and captures do not count towards it, since no net
/// learns from them: so searches are spent on the positions that it does learn from.
fn follow(line: &[Ply], stride: usize, player: &Teacher, game: &mut Game, plies: &mut Vec<Ply>) {
    let lead =
        line.first().filter(|_| stride > 1).map_or(0, |ply| ply.score.unsigned_abs().min(WON_SCORE as u16));
    let (stride, mut quiet_positions) = (stride * usize::from(1 + lead / LEAD_PER_STRIDE), 0);
    for (index, &ply) in line.iter().enumerate() {
        quiet_positions += usize::from(stride == 1 || data::is_quiet(game.position(), ply));
        let is_over = || game.ending().is_some() || player.verdict(game.position()).is_some();
        if quiet_positions > stride || index > 0 && is_over() || game.play(ply.mv).is_err() {
            return;
        }
        plies.push(ply);
    }
}

/// The winner, or none for a draw, once both sides' scores have agreed on it for some moves.
fn adjudicate(plies: &[Ply], position: &Position) -> Option<Option<Color>> {
    let last = |count: usize, holds: fn(i16) -> bool| {
        let last_movers_scores =
            plies.iter().rev().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * ply.score);
        plies.len() >= count && last_movers_scores.take(count).all(holds)
    };
    let is_late = plies.len() >= EARLIEST_DRAW_PLY || position.occupied().len() <= FEW_PIECES;
    if last(WON_PLIES, |score| score >= WON_SCORE) {
        Some(Some(!position.turn()))
    } else if last(WON_PLIES, |score| score <= -WON_SCORE) {
        Some(Some(position.turn()))
    } else {
        (is_late && last(DRAWN_PLIES, |score| score.abs() <= DRAWN_SCORE)).then_some(None)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::teacher::NodeLimit;

    pub fn teacher(nodes: u64) -> Teacher {
        Teacher::new(Default::default(), NodeLimit::Soft(nodes), None).unwrap()
    }

    #[test]
    fn a_stride_plays_on_along_the_line_with_its_score() {
        let opening =
            |stride| play(&mut [teacher(1000)], Position::default(), stride, true).plies[..2].to_vec();
        let (searched, followed) = (opening(1), opening(2));
        assert_eq!(followed[0], searched[0]);
        assert_eq!(followed[1].score, -followed[0].score);
        assert_ne!(followed[1].score, searched[1].score);
    }

    #[test]
    #[ignore = "needs PLUMB_TEST_DATA"]
    fn the_tablebases_end_a_game_and_correct_its_scores() {
        let folder = plumb_formats::path::test_data("syzygy");
        let tables = crate::tables::Tables::open(folder.to_str().unwrap()).unwrap();
        let teacher = Teacher::new(Default::default(), NodeLimit::Soft(50), Some(tables.into()));
        let mut players = [teacher.unwrap()];
        let mut game = |fen: &str| {
            let record = play(&mut players, plumb_formats::epd::read_fen(fen).unwrap().0, 2, true);
            (record.outcome, record.plies.iter().map(|ply| ply.score).collect::<Vec<_>>())
        };
        assert_eq!(game("7k/8/8/7P/4K3/8/4B3/8 w - - 0 1"), (Outcome::Draw, vec![0; PLIES_IN_THE_TABLES]));
        let (outcome, scores) = game("8/8/3rk3/8/8/8/8/KQ6 w - - 0 1");
        assert_eq!((outcome, scores.len()), (Outcome::WhiteWins, PLIES_IN_THE_TABLES));
        assert!(scores.chunks(2).all(|pair| pair[0] >= 1050 && pair[1] <= -1050), "{scores:?}");
    }

    #[test]
    fn a_stride_passes_over_captures_and_grows_with_the_lead() {
        let mut whole = Game::default();
        let moves = ["e2e4", "d7d5", "e4d5", "d8d5", "b1c3"];
        moves.iter().for_each(|text| whole.play(whole.position().parse_move(text).unwrap()).unwrap());
        for (stride, score, length) in [(1, 0, 1), (2, 0, 4), (3, 0, 5), (2, -600, 5), (1, 600, 1)] {
            let line: Vec<_> = whole.moves().iter().map(|&mv| Ply { mv, score }).collect();
            let mut plies = Vec::new();
            follow(&line, stride, &teacher(1), &mut Game::default(), &mut plies);
            assert_eq!(plies, line[..length]);
        }
    }

    #[test]
    fn adjudication_needs_both_sides_to_agree() {
        let mv = Position::default().legal_moves()[0];
        let verdict = |scores: &[i16]| {
            adjudicate(
                &scores.iter().map(|&score| Ply { mv, score }).collect::<Vec<_>>(),
                &Position::default(),
            )
        };
        assert_eq!(verdict(&[-1500, 1500, -1500, 1500]), Some(Some(Color::Black)));
        assert_eq!(verdict(&[1500, -1500, 1500, -1500]), Some(Some(Color::White)));
        assert_eq!(verdict(&[1500, 1500, 1500, 1500]), None);
        assert_eq!(verdict(&[0; EARLIEST_DRAW_PLY - 1]), None);
        assert_eq!(verdict(&[0; EARLIEST_DRAW_PLY]), Some(None));
    }
}
