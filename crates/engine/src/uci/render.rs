//! Events, options and positions as UCI text.

use plumb_board::{File, Move, Piece, Position, Rank, Square, Variant};

use crate::{
    Analysis, Bound, Event, Find, FindKind, Line, OPTIONS, OptionInfo, OptionKind, Score, options::EMPTY,
};

pub const NO_MOVE: &str = "bestmove 0000";

/// What the text of one search's events depends on.
pub struct InfoFormatter {
    variant: Variant,
    shows_wdl: bool,
    root: Position,
    /// What the host has been told, so that it hears only of changes.
    verified_depth: u32,
    suspects_fortress: bool,
}

impl InfoFormatter {
    pub fn new(variant: Variant, shows_wdl: bool, root: Position) -> Self {
        Self { variant, shows_wdl, root, verified_depth: 0, suspects_fortress: false }
    }

    pub fn event(&mut self, event: &Event) -> Vec<String> {
        match event {
            Event::Progress(analysis) => {
                let mut text = self.changes(analysis);
                text.extend(
                    (1..).zip(&analysis.lines).map(|(number, line)| self.info(analysis, number, line)),
                );
                text
            }
            Event::Find(find) => vec![self.find(find)],
            Event::CurrentMove { mv, number, depth } => {
                vec![format!("info depth {depth} currmove {} currmovenumber {number}", mv.uci(self.variant))]
            }
            Event::Finished(analysis) => self.best_move(analysis),
            Event::Notice(_) => Vec::new(),
        }
    }

    fn changes(&mut self, analysis: &Analysis) -> Vec<String> {
        let mut notices = Vec::new();
        if std::mem::replace(&mut self.verified_depth, analysis.verified_depth) != analysis.verified_depth {
            notices.push(format!(
                "info string verified to {} plies, with nothing skipped",
                analysis.verified_depth
            ));
        }
        if std::mem::replace(&mut self.suspects_fortress, analysis.suspects_fortress)
            != analysis.suspects_fortress
        {
            notices.push(match analysis.suspects_fortress {
                true => {
                    "info string fortress suspected: the evaluation claims a win, but no line makes progress"
                        .to_owned()
                }
                false => "info string the suspicion of a fortress is withdrawn".to_owned(),
            });
        }
        notices
    }

    /// Some hosts look for words such as `score` and `pv` anywhere in a line, so none is used here.
    fn find(&self, find: &Find) -> String {
        let what = match (find.kind, find.score) {
            (FindKind::Mate, Score::Mate(moves)) => format!("a mate in {moves}"),
            (FindKind::MateAgainst, Score::Mate(moves)) => {
                format!("that the intended move is mated in {}", -moves)
            }
            _ => "a move that looks better".to_owned(),
        };
        format!("info string a full-depth thread found {what}: {}", self.moves(&find.moves))
    }

    fn moves(&self, moves: &[Move]) -> String {
        moves.iter().map(|mv| mv.uci(self.variant)).collect::<Vec<_>>().join(" ")
    }

    fn info(&self, analysis: &Analysis, number: usize, line: &Line) -> String {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let bound = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let wdl =
            self.shows_wdl.then(|| format!(" wdl {} {} {}", line.wdl.wins, line.wdl.draws, line.wdl.losses));
        format!(
            "info depth {} seldepth {} multipv {number} score {score}{bound}{} nodes {} nps {} hashfull {} tbhits {} time {} pv {}",
            line.depth,
            line.selective_depth,
            wdl.unwrap_or_default(),
            analysis.nodes,
            analysis.nodes_per_second(),
            analysis.hash_full,
            analysis.tablebase_hits,
            analysis.elapsed.as_millis(),
            self.moves(&line.moves),
        )
    }

    fn best_move(&self, analysis: &Analysis) -> Vec<String> {
        let Some(best) = analysis.best_move() else {
            let score = if self.root.in_check() { "mate 0" } else { "cp 0" };
            return vec![format!("info depth 0 score {score}"), NO_MOVE.to_owned()];
        };
        let ponder = analysis.ponder_move().map(|reply: Move| format!(" ponder {}", reply.uci(self.variant)));
        vec![format!("bestmove {}{}", best.uci(self.variant), ponder.unwrap_or_default())]
    }
}

pub fn identity() -> String {
    let options: Vec<String> = OPTIONS.iter().map(option).chain(super::tunables::options()).collect();
    format!(
        "id name Plumb {}\nid author the Plumb developers\n{}\nuciok",
        env!("CARGO_PKG_VERSION"),
        options.join("\n")
    )
}

fn option(option: &OptionInfo) -> String {
    let kind = match option.kind {
        OptionKind::Check { default } => format!("check default {default}"),
        OptionKind::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
        OptionKind::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        OptionKind::Text => format!("string default {EMPTY}"),
        OptionKind::Button => "button".to_owned(),
    };
    format!("option name {} type {kind}", option.name)
}

/// In the words that scripts know from other engines. `centipawns` are for the side to move.
pub fn evaluation(position: &Position, centipawns: i32) -> String {
    match position.in_check() {
        true => "Final evaluation: none (in check)".to_owned(),
        false => {
            let pawns = f64::from([centipawns, -centipawns][position.turn()]) / 100.0;
            format!("Final evaluation {pawns:+.2} (white side)")
        }
    }
}

pub fn diagram(position: &Position) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        let letter = |file: File| position.piece_at(Square::new(file, rank)).map_or('.', Piece::letter);
        text += &format!(
            "{} {}\n",
            rank.index() + 1,
            File::ALL.map(|file| format!(" {}", letter(file))).concat()
        );
    }
    let checkers: String = position.checkers().into_iter().map(|square| format!(" {square}")).collect();
    text + &format!(
        "   a b c d e f g h\n\nFen: {position}\nKey: {:016X}\nCheckers:{checkers}",
        position.key()
    )
}
