//! Ending a game early when both engines agree on its result.

use plumb_board::{Color, Position};

use super::{game::Finish, protocol::Opinion};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Adjudication")]
pub struct Adjudication {
    /// Play every game to its end by the rules
    #[arg(long)]
    no_adjudication: bool,
    /// A game is won when both engines see a lead of so many centipawns
    #[arg(long, value_name = "CP", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    win_score: u32,
    /// Moves in a row for which each must see that lead; 0 turns this rule off
    #[arg(long, value_name = "N", default_value_t = 4)]
    win_moves: u16,
    /// A game is drawn when both engines' scores stay within so many centipawns of 0
    #[arg(long, value_name = "CP", default_value_t = 10)]
    draw_score: u32,
    /// Moves in a row for which each must stay there; 0 turns this rule off
    #[arg(long, value_name = "N", default_value_t = 8)]
    draw_moves: u16,
    /// No draw is adjudicated before this move number
    #[arg(long, value_name = "MOVE", default_value_t = 40)]
    draw_after: u32,
}

impl Adjudication {
    /// `opinions` has one entry for each move that the engines made on the way to `position`.
    pub fn judge(
        &self,
        position: &Position,
        opinions: impl DoubleEndedIterator<Item = Option<Opinion>> + Clone,
    ) -> Option<Finish> {
        let last_mover: Color = !position.turn();
        // Newest first and from the last mover's side, as far back as every move has a score.
        let scores = opinions.rev().zip([1, -1].into_iter().cycle());
        let scores = scores.map_while(|(opinion, sign)| Some(opinion?.score.centipawns() * sign));
        let held = |moves: u16, holds: &dyn Fn(i64) -> bool| {
            let plies = 2 * usize::from(moves);
            plies > 0 && scores.clone().take(plies).take_while(|&score| holds(score)).count() == plies
        };
        let (lead, level) = (i64::from(self.win_score), i64::from(self.draw_score));
        if self.no_adjudication {
            None
        } else if held(self.win_moves, &|score| score >= lead) {
            Some(Finish::Adjudicated { winner: Some(last_mover) })
        } else if held(self.win_moves, &|score| score <= -lead) {
            Some(Finish::Adjudicated { winner: Some(!last_mover) })
        } else {
            let is_late = position.fullmove_number() >= self.draw_after;
            let is_drawn = is_late && held(self.draw_moves, &|score| score.abs() <= level);
            is_drawn.then_some(Finish::Adjudicated { winner: None })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{mock::flags, protocol::Score},
        *,
    };

    /// The scores end with Black's.
    fn judge(extra: &[&str], move_number: u32, scores: &[i32]) -> Option<Option<Color>> {
        let rules: Adjudication =
            flags(&[&["--win-moves", "2", "--draw-moves", "1"], extra].concat()).unwrap();
        let position = format!("4k3/7p/8/8/8/8/7P/4K3 w - - 0 {move_number}").parse().unwrap();
        let opinions =
            scores.iter().map(|&score| Some(Opinion { score: Score::Centipawns(score), depth: 1 }));
        rules.judge(&position, opinions).map(|finish| finish.winner())
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        assert_eq!(judge(&[], 9, &[0, 600, -700, 800, -900]), Some(Some(Color::White)));
        assert_eq!(judge(&[], 9, &[-600, 700, -800, 900]), Some(Some(Color::Black)));
        assert_eq!(judge(&[], 9, &[-700, 800, -900]), None);
        assert_eq!(judge(&[], 9, &[900, 900, 900, 900]), None);
        assert_eq!(judge(&["--no-adjudication"], 9, &[600, -700, 800, -900]), None);
        assert_eq!(judge(&[], 40, &[10, -3]), Some(None));
        assert_eq!(judge(&[], 39, &[10, -3]), None);
        assert_eq!(judge(&[], 40, &[11, -3]), None);
    }
}
