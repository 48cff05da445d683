//! The texts are read here as a person would read them, and checked on a board with the rules alone.

use std::{collections::BTreeSet, fs, ops::ControlFlow};

use plumb_board::{Color, Game, Move, Position, Role, Square, attacks, random::Random};
use plumb_engine::{Engine, Limits};
use plumb_formats::{path::test_data, pgn, san};

use super::{Explanation, Motif};
use crate::review::{Judgement, Notes, Review, ReviewedMove, Reviewer, WhiteScore};

const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

fn role(word: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| ROLES[role] == word.trim_end_matches('s'))
}

fn bare(word: &str) -> &str {
    word.trim_end_matches([',', ';', ':', '.'])
}

fn attacks(position: &Position, from: Square, target: Square) -> bool {
    attacks::of(position.piece_at(from).unwrap(), from, position.occupied()).contains(target)
}

/// A sentence without the move that it is about, read beside the line that it speaks of.
struct Reading<'a> {
    words: Vec<&'a str>,
    before: &'a Position,
    line: &'a [Move],
    /// From the start of the line to the last move that has been read.
    positions: Vec<Position>,
}

impl Reading<'_> {
    fn check(sentence: &str, before: &Position, start: Position, line: &[Move]) {
        let mut reading =
            Reading { words: sentence.split(' ').collect(), before, line, positions: vec![start] };
        let mut follows_a_move = false;
        for (index, word) in reading.words.clone().into_iter().enumerate() {
            if word.starts_with(|first: char| first.is_ascii_digit()) && word.ends_with('.') {
                assert_eq!(word, pgn::move_number(reading.now()));
                follows_a_move = true;
            } else if follows_a_move && san::looks_like_a_move(bare(word)) {
                let mv = line[reading.positions.len() - 1];
                assert!(reading.now().is_legal(mv));
                assert_eq!(bare(word), san::write(reading.now(), mv));
                reading.positions.push(reading.now().play(mv));
                follows_a_move = word == bare(word);
            } else {
                reading.check_word(index);
                follows_a_move = false;
            }
        }
        reading.check_material();
    }

    fn now(&self) -> &Position {
        self.positions.last().unwrap()
    }

    /// "the rook on a8", at a word.
    fn piece(&self, index: usize) -> Option<(Role, Square)> {
        let ["the", name, "on", square, ..] = self.words[index..] else { return None };
        role(name).zip(Square::from_name(bare(square)))
    }

    /// Those that are named from a word to the end of its clause.
    fn squares(&self, index: usize) -> Vec<Square> {
        let end = (index..self.words.len()).find(|&end| self.words[end].ends_with([';', ':']));
        (index..end.unwrap_or(self.words.len())).filter_map(|index| Some(self.piece(index)?.1)).collect()
    }

    fn check_word(&self, index: usize) {
        let (now, named) = (self.now(), self.squares(index));
        let moved = || self.line[self.positions.len() - 2];
        let is_in_line = |from: Square, front: Square, behind: Square| {
            attacks(now, from, front)
                && attacks::of(now.piece_at(from).unwrap(), from, now.occupied() ^ front).contains(behind)
                && attacks::between(from, behind).contains(front)
        };
        let is_pinned =
            |front, behind| now.by_color(!now.turn()).into_iter().any(|from| is_in_line(from, front, behind));
        if let Some((role, square)) = self.piece(index) {
            assert_eq!(now.piece_at(square).map(|piece| piece.role()), Some(role), "on {square}");
        }
        match (bare(self.words[index]), &named[..]) {
            ("attacks", &[front, behind]) if self.words.contains(&"behind") => {
                assert!(is_in_line(moved().to(), front, behind));
            }
            ("attacks", &[front, behind]) if self.words.contains(&"pinned") => {
                assert!(attacks(now, moved().to(), front) && is_pinned(front, behind));
            }
            ("attacks", targets) => {
                assert!(
                    targets.len() > 1 && targets.iter().all(|&target| attacks(now, moved().to(), target))
                );
            }
            ("pins", &[front, behind]) => assert!(is_in_line(moved().to(), front, behind)),
            ("has", &[from, front, behind]) => assert!(is_in_line(from, front, behind)),
            ("because", &[front, behind]) => assert!(is_pinned(front, behind)),
            ("uncovers", &[from, target]) => {
                let earlier = &self.positions[self.positions.len() - 2];
                assert!(attacks(now, from, target) && !attacks(earlier, from, target));
            }
            ("together", &[other]) => assert!(now.checkers().several() && now.checkers().contains(other)),
            ("draws" | "lures", &[piece, ..]) => {
                assert_eq!(self.line[self.positions.len() - 1].from(), piece)
            }
            ("ignores", &[victim]) => {
                let enemies = self.before.by_color(!self.before.turn());
                assert!(enemies.into_iter().any(|from| attacks(self.before, from, victim)));
            }
            ("mate", _) if self.words[index + 1] == "in" => {
                let plies = 2 * bare(self.words[index + 2]).parse::<usize>().unwrap() - 1;
                let end = self.line.iter().fold(now.clone(), |position, &mv| position.play(mv));
                assert!(self.line.len() == plies && end.is_checkmate());
            }
            _ => {}
        }
    }

    /// "loses a rook and a pawn for a knight". Knights and bishops are counted together if they were traded.
    fn check_material(&self) {
        let opens = |pair: &[&str]| {
            matches!(pair[0], "loses" | "wins" | "win")
                && (number(pair[1]).is_some() || bare(pair[1]) == "it")
        };
        let Some(start) = self.words.windows(2).position(opens) else { return };
        let (mut claimed, mut sign, mut count) = ([0; 6], 1, 0);
        if bare(self.words[start + 1]) == "it" {
            claimed[self.positions[0].captured_by(self.line[0]).unwrap()] = 1;
        }
        for &word in &self.words[start + 1..] {
            match (bare(word), number(word), role(bare(word))) {
                ("for", ..) => sign = -1,
                ("and", ..) => {}
                (_, Some(number), _) => count = number,
                (_, _, Some(role)) => claimed[role] += sign * count,
                _ => break,
            }
            if word.ends_with(':') {
                break;
            }
        }
        let side = self.positions[0].turn();
        let lead = |position: &Position, role| {
            position.pieces(side, role).len() as i32 - position.pieces(!side, role).len() as i32
        };
        // After "takes the knight, but", that knight is not counted again.
        let baseline =
            if self.words[0] == "takes" && self.words[1] == "the" { &self.positions[0] } else { self.before };
        let mut gained = Role::ALL.map(|role| lead(self.now(), role) - lead(baseline, role));
        if gained[Role::Knight] * gained[Role::Bishop] < 0 {
            for counts in [&mut gained, &mut claimed] {
                counts[Role::Knight] += std::mem::take(&mut counts[Role::Bishop]);
            }
        }
        assert_eq!(claimed, gained);
    }
}

fn number(word: &str) -> Option<i32> {
    [("a", 1), ("the", 1), ("two", 2), ("three", 3), ("4", 4), ("5", 5)]
        .into_iter()
        .find(|it| it.0 == word)
        .map(|it| it.1)
}

fn check(reviewed: &ReviewedMove, explanation: &Explanation) {
    println!("{}\n{}", reviewed.position, explanation.text);
    let (before, best) = (&reviewed.position, reviewed.best().unwrap());
    let text = explanation.text.strip_prefix(&(reviewed.label() + " ")).unwrap();
    let ending = format!(". {} {} was best.", pgn::move_number(before), san::write(before, best));
    let (allowed, missed) = match (text.strip_suffix(&ending), text.split_once(". It also ")) {
        (Some(allowed), _) => (Some(allowed), None),
        (None, Some((allowed, missed))) => (Some(allowed), Some(missed)),
        (None, None) => (None, Some(text)),
    };
    allowed.inspect(|it| Reading::check(it, before, reviewed.reached(), &explanation.refutation));
    missed.inspect(|it| Reading::check(it, before, before.clone(), &reviewed.best_line));
}

/// Returns the motifs that came up.
fn check_all(games: impl Iterator<Item = pgn::Game>) -> BTreeSet<Motif> {
    let (mut reviewer, mut motifs) =
        (Reviewer::new(vec![Engine::new()], Limits::default().nodes(1_500)), BTreeSet::new());
    for game in games {
        let review = reviewer.review(&game, |_, _| ControlFlow::Continue(())).unwrap();
        for (reviewed, explanation) in review.explained() {
            assert_eq!(reviewed.judgement.is_some(), explanation.is_some());
            explanation.iter().for_each(|it| check(reviewed, it));
            motifs.extend(explanation.into_iter().flat_map(|it| [it.motifs, it.missed].concat()));
        }
    }
    motifs
}

/// A hasty player, who now and then does not look at all. Every other game is Chess960.
fn careless_game(engine: &mut Engine, random: &mut Random) -> pgn::Game {
    let start = Position::chess960([518, random.below(960)][random.below(2)]).unwrap();
    let (mut record, mut game) =
        (pgn::Game::new(start.clone(), plumb_board::Variant::Chess960), Game::new(start));
    let mut node = pgn::Game::ROOT;
    while game.ending().is_none() && game.moves().len() < 80 {
        let mv = match random.below(4) {
            0 => random.pick(&game.position().legal_moves()).copied(),
            _ => engine.search(&game, &Limits::default().depth(1)).best_move(),
        };
        game.play(mv.unwrap()).unwrap();
        node = record.add(node, mv);
    }
    record
}

#[test]
fn every_word_holds_on_the_board() {
    let (mut engine, mut random) = (Engine::new(), Random::new(18));
    let motifs = check_all((0..10).map(|_| careless_game(&mut engine, &mut random)));
    assert!(motifs.len() >= 5, "only {motifs:?} were checked");
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn every_word_about_a_puzzle_holds_on_the_board() {
    let puzzles = fs::read_to_string(test_data("puzzles/lichess.csv")).unwrap();
    let motifs = check_all(puzzles.lines().skip(1).take(250).map(|row| {
        let fields: Vec<&str> = row.split(',').collect();
        crate::review::tests::read(&format!(
            "[FEN \"{}\"] {} *",
            fields[1],
            fields[2].split(' ').next().unwrap()
        ))
    }));
    assert!(motifs.len() >= 10, "only {motifs:?} were checked");
}

/// The explanation of a blunder, from given lines and scores for the mover.
fn explained(fen: &str, played: &str, better: &str, [before, after]: [i32; 2]) -> Explanation {
    let position: Position = fen.parse().unwrap();
    let read = |moves: &str| {
        let game = crate::review::tests::read(&format!("[FEN \"{fen}\"] {moves} *"));
        game.main_line().filter_map(|id| game[id].mv()).collect::<Vec<_>>()
    };
    let score = |own: i32| WhiteScore::Centipawns(if position.turn() == Color::White { own } else { -own });
    let line = read(played);
    let reviewed = ReviewedMove {
        node: pgn::Game::ROOT,
        played: Some(line[0]),
        before: score(before),
        after: score(after),
        best_line: read(better),
        judgement: Some(Judgement::Blunder),
        notes: Notes { refutation: line[1..].to_vec(), ..Notes::default() },
        position,
    };
    let explanation = Review::new(vec![reviewed.clone()]).explanation(0).unwrap();
    check(&reviewed, &explanation);
    explanation
}

#[test]
fn each_kind_of_fault_has_its_words() {
    for (fen, played, better, scores, text) in [
        (
            "r3k3/8/8/3N4/8/8/7P/6K1 b",
            "Ra7 h3 Kd7",
            "Rd8 h3 Rxd5 Kg2",
            [900, 200],
            "1... Ra7?? misses the chance to win a knight: 1... Rd8 2. h3 Rxd5.",
        ),
        (
            "1r2k3/7p/8/3N4/8/8/7P/6K1 b",
            "Ra8 Nc7+ Kd7 Nxa8 h6",
            "Kd7 h3",
            [300, -300],
            "1... Ra8?? allows a fork that wins a rook: 2. Nc7+ attacks the king on e8 and the rook on a8; \
             then 2... Kd7 3. Nxa8. 1... Kd7 was best.",
        ),
        (
            "6k1/6p1/7p/8/8/8/6PP/2B3K1 w",
            "Bxh6 gxh6 Kf2",
            "Kf2 Kf7",
            [400, 50],
            "1. Bxh6?? loses a bishop for a pawn: 1... gxh6. 1. Kf2 was best.",
        ),
        (
            "2r3k1/6pp/8/8/2B5/8/6PP/7K b",
            "Kh8 Bd3 h6",
            "Rxc4 h3",
            [900, 200],
            "1... Kh8?? misses that 1... Rxc4 wins a bishop.",
        ),
        (
            "2r4k/6pp/8/8/2B5/8/6PP/7K w",
            "h3 Rxc4 Kh2",
            "Bf1 h6",
            [-300, -800],
            "1. h3?? ignores the threat to the bishop on c4: 1... Rxc4 wins it. 1. Bf1 was best.",
        ),
        (
            "7k/8/5K2/8/8/8/8/6Q1 w",
            "Qg6",
            "Qg2 Kh7",
            [900, 0],
            "1. Qg6?? is stalemate: Black has no move, and is not in check. 1. Qg2 was best.",
        ),
        (
            "4k3/8/8/8/8/4K3/4P3/8 w",
            "Kd2 Ke7 e4 Ke6",
            "Ke4 Ke7",
            [500, 0],
            "1. Kd2?? lets the win slip: after 1... Ke7 2. e4 Ke6, the game is about level. 1. Ke4 was best.",
        ),
    ] {
        assert_eq!(explained(fen, played, better, scores).text, text);
    }
}

#[test]
fn a_piece_is_lost_although_the_end_of_the_line_gives_it_back() {
    let text = explained(
        "2r4k/6pp/8/8/2B5/8/6PP/7K w",
        "h3 Rxc4 Kh2 Rc8 Kh1 Rc3 Kh2 Rxh3+ gxh3 h6",
        "Bf1 h6",
        [-300, -800],
    )
    .text;
    assert!(text.contains("1... Rxc4 wins it"), "{text}");
}

#[test]
fn material_that_the_score_does_not_miss_is_not_the_reason() {
    let gambit = explained("r3k3/7p/8/3N4/8/8/7P/6K1 b", "h6 Nc7+ Kd7 Nxa8 h5", "Kd7 h3", [60, 0]);
    assert!(gambit.motifs.is_empty() && !gambit.text.contains("loses"), "{}", gambit.text);
}
