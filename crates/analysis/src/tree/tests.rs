use std::{
    cell::{Cell, RefCell},
    convert::Infallible,
};

use plumb_board::{Variant, random::Random};
use plumb_engine::{OptionError, Score, Wdl};
use plumb_formats::{pgn, polyglot::Book, san};

use super::*;
use crate::json::ScoreJson::{self, Cp, Mate};

const WHOLE: Extent = Extent { plies: 200, margin: u32::MAX };
const ROOKS: &str = "7k/8/8/8/8/8/1R6/R3K3 w - - 0 1";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = if fen.is_empty() { Game::default() } else { Game::new(fen.parse().unwrap()) };
    for word in moves.split_whitespace() {
        game.play(san::parse(game.position(), word).unwrap()).unwrap();
    }
    game
}

/// A search at the end of `path`, whose line is `line` and whose score is for the side to move.
fn search(fen: &str, path: &str, without: &str, line: &str, score: Score, depth: u32) -> Record {
    let reached = game(fen, path);
    let excluded =
        without.split_whitespace().map(|word| san::parse(reached.position(), word).unwrap()).collect();
    let search = Search {
        history: String::new(),
        excluded,
        line: game(fen, &format!("{path} {line}")).moves()[reached.moves().len()..].to_vec(),
        value: score.into(),
        wdl: Wdl { wins: 0, draws: 1000, losses: 0 },
        depth,
        verified_depth: 0,
        nodes: 1000,
        net: 7,
    };
    Record { position: reached.position().clone(), fact: Fact::Search(search) }
}

/// Searches of equal depth from the start: the path, the excluded moves, the best line and its centipawns.
fn tree(searches: &[(&str, &str, &str, i32)]) -> Tree {
    let record =
        |&(path, without, line, score)| search("", path, without, line, Score::Centipawns(score), 10);
    tree_of(searches.iter().map(record))
}

fn tree_of(records: impl IntoIterator<Item = Record>) -> Tree {
    let mut tree = Tree::default();
    records.into_iter().for_each(|record| _ = tree.insert(record));
    tree
}

fn view(tree: &Tree, root: &Game) -> TreeView {
    Graph::new(tree, root).view(Variant::Standard)
}

#[track_caller]
fn assert_scores(tree: &Tree, root: &Game, expected: &[(&str, ScoreJson)]) {
    let moves = view(tree, root).moves;
    assert_eq!(moves.iter().map(|it| (it.san.as_str(), it.score)).collect::<Vec<_>>(), expected);
}

fn mark(tree: &mut Tree, line: &str, mark: Mark) {
    for record in Record::of_marked_line(&Position::default(), game("", line).moves(), mark) {
        tree.insert(record);
    }
}

#[test]
fn scores_back_up_and_unexpanded_moves_count_through_a_search_without_the_others() {
    let mut tree =
        tree(&[("", "", "e4", 30), ("", "e4", "d4", 20), ("e4", "", "c5", -25), ("e4 c5", "", "Nf3", 90)]);
    // Black's other moves may still be as good as ...c5 seemed.
    assert_scores(&tree, &game("", ""), &[("e4", Cp(25)), ("d4", Cp(20))]);
    tree.insert(search("", "e4", "c5", "e5 Nf3", Score::Centipawns(-10), 10));
    assert_scores(&tree, &game("", ""), &[("d4", Cp(20)), ("e4", Cp(10))]);
    assert_scores(&tree, &game("", "e4"), &[("e5", Cp(10)), ("c5", Cp(90))]);
    let e4 = view(&tree, &game("", "")).moves.remove(1);
    assert_eq!(
        (e4.line.san.join(" ").as_str(), e4.depth, e4.positions, e4.nodes),
        ("e4 e5 Nf3", 11, 2, 3000)
    );
}

#[test]
fn transpositions_meet_even_by_a_move_that_no_search_named() {
    let tree = tree(&[("e4 e6", "", "Nf3", 20), ("d4 e6 e4", "", "d5", -45)]);
    assert_scores(&tree, &game("", "e4 e6"), &[("d4", Cp(45)), ("Nf3", Cp(20))]);
}

#[test]
fn a_cycle_holds_up_no_score_and_is_a_draw_on_its_path_only() {
    let tree = tree(&[
        ("", "", "e4", 5),
        ("e4", "", "e5", -80),
        ("e4", "e5", "c5", -300),
        ("e4 e5", "", "Nf3", 80),
        ("e4 e5", "Nf3", "d4", -50),
        ("e4 e5 Nf3", "", "Nf6", -80),
        ("e4 e5 Nf3", "Nf6", "d6", -200),
        ("e4 e5 Nf3 Nf6", "", "Ng1", 80),
        ("e4 e5 Nf3 Nf6", "Ng1", "d3", -20),
        ("e4 e5 Nf3 Nf6 Ng1", "", "Ng8", -80),
        ("e4 e5 Nf3 Nf6 Ng1", "Ng8", "d5", -60),
    ]);
    assert_scores(&tree, &game("", "e4"), &[("e5", Cp(0)), ("c5", Cp(300))]);
    assert_scores(&tree, &game("", "e4 e5"), &[("Nf3", Cp(0)), ("d4", Cp(-50))]);
    assert_eq!(view(&tree, &game("", "e4")).moves[0].line.san.join(" "), "e5 Nf3 Nf6 Ng1 Ng8");

    let tree = self::tree(&[("Nf3 Nf6 Ng1", "", "Ng8", -10), ("", "", "e4", 40)]);
    assert_scores(&tree, &game("", "Nf3 Nf6 Ng1"), &[("Ng8", Cp(40))]);
    assert_scores(&tree, &game("", "Nc3 Nc6 Nb1 Nb8 Nf3 Nf6 Ng1"), &[("Ng8", Cp(0))]);
}

#[test]
fn the_fifty_move_rule_spoils_a_mate_on_its_path_only() {
    let tree = tree_of([search(ROOKS, "", "", "Ra7 Kg8 Rb8", Score::Mate(2), 5)]);
    for (clock, score) in [(0, Mate(2)), (97, Mate(2)), (98, Cp(0))] {
        assert_scores(&tree, &game(&ROOKS.replace("0 1", &format!("{clock} 80")), ""), &[("Ra7", score)]);
    }
}

#[test]
fn a_proved_mate_is_final_all_along_its_line() {
    let tree = tree_of([
        search(ROOKS, "", "", "Ra7 Kg8 Rb8", Score::Mate(2), 5),
        search(ROOKS, "", "", "Kd2", Score::Centipawns(900), 30),
        search(ROOKS, "Ra7", "", "Kg8 Kd2", Score::Centipawns(-800), 30),
    ]);
    for (path, best, score) in [("", "Ra7", 2), ("Ra7", "Kg8", 1), ("Ra7 Kg8", "Rb8#", 1)] {
        assert_scores(&tree, &game(ROOKS, path), &[(best, Mate(score))]);
    }
    assert!(view(&tree, &game(ROOKS, "")).moves[0].proved);
    assert_eq!(Graph::new(&tree, &game(ROOKS, "")).plan(10, Some(1000)).count(), 0);
}

#[test]
fn a_glance_overrules_no_deep_search() {
    let deep = search("", "", "", "e4 e5 Nf3", Score::Centipawns(30), 40);
    let glance = |path, line, depth| search("", path, "", line, Score::Centipawns(99), depth);
    let mut tree = tree_of([deep, glance("", "a3", 39), glance("e4", "c5", 12)]);
    assert_scores(&tree, &game("", ""), &[("e4", Cp(30))]);
    tree.insert(search("", "", "e4", "g4", Score::Centipawns(99), 12));
    assert_scores(&tree, &game("", ""), &[("e4", Cp(30)), ("g4", Cp(30))]);
    tree.insert(search("", "", "e4", "g4", Score::Centipawns(-120), 13));
    tree.insert(glance("e4", "c5", 38));
    assert_scores(&tree, &game("", ""), &[("e4", Cp(-99)), ("g4", Cp(-120))]);
}

#[test]
fn searches_give_the_same_tree_in_any_order_and_twice() {
    let mut random = Random::new(3);
    let mut records: Vec<Record> = (0..300)
        .filter_map(|_| {
            let position =
                Game::random(&ROOKS.parse().unwrap(), random.below(3), &mut random).position().clone();
            let mut moves = position.legal_moves();
            moves.truncate(3);
            random.shuffle(&mut moves);
            let search = Search {
                history: String::new(),
                line: vec![moves.pop()?],
                excluded: moves.into_iter().take(random.below(3)).collect(),
                value: Value(random.below(5) as i32 - 2),
                wdl: Wdl { wins: 0, draws: 1000, losses: 0 },
                depth: random.below(3) as u32,
                verified_depth: random.below(9) as u32,
                nodes: random.below(4) as u64,
                net: random.below(2) as u32,
            };
            Some(Record { position, fact: Fact::Search(search) })
        })
        .collect();
    let expected = view(&tree_of(records.clone()), &game(ROOKS, ""));
    assert!(expected.positions > 20);
    for _ in 0..5 {
        random.shuffle(&mut records);
        let mut tree = tree_of(records.clone());
        assert!(records.iter().all(|record| !tree.insert(record.clone())));
        assert_eq!(view(&tree, &game(ROOKS, "")), expected);
    }
}

#[test]
fn a_search_that_saw_a_repetition_is_recalled_only_with_it() {
    let (repeated, mut record) =
        (game("", "Nf3 Nf6 Ng1 Ng8"), search("", "", "", "Nf3", Score::Centipawns(0), 30));
    let Fact::Search(search) = &mut record.fact else { unreachable!() };
    search.history = history_of(&repeated);
    let mut tree = tree(&[("", "", "e4", 30), ("", "e4", "d4", 20), ("", "e4 d4", "c4", 25)]);
    tree.insert(record);
    let stored =
        |game: &Game| tree.deepest_searches(game, &[], 3).iter().map(|it| it.value.0).collect::<Vec<_>>();
    assert_eq!((stored(&game("", "")), stored(&repeated)), (vec![30, 20], vec![0]));
    assert_scores(&tree, &game("", ""), &[("e4", Cp(30)), ("c4", Cp(25)), ("d4", Cp(20))]);
}

#[test]
fn marks_steer_the_plan() {
    let mut tree = tree(&[("", "", "e4", 30), ("", "e4", "d4", 20), ("", "e4 d4", "g4", -150)]);
    let first_two = |tree: &Tree| {
        let is_after = |task: &Task, mv: &str| task.position.key() == game("", mv).position().key();
        let name = |task: Task| ["e4", "d4", "g4", "h4"].into_iter().find(|mv| is_after(&task, mv));
        Graph::new(tree, &game("", "")).plan(10, None).filter_map(name).take(2).collect::<Vec<_>>()
    };
    assert_eq!(first_two(&tree), ["e4", "d4"]);
    mark(&mut tree, "h4", Mark::Added);
    assert_eq!(first_two(&tree), ["h4", "e4"]);
    mark(&mut tree, "e4", Mark::Banned);
    assert_eq!(first_two(&tree), ["h4", "d4"]);
    assert_scores(&tree, &game("", ""), &[("d4", Cp(20)), ("g4", Cp(-150))]);

    let mut tree = self::tree(&[
        ("", "", "e4", 30),
        ("", "e4", "g4", -150),
        ("e4", "", "e5", -30),
        ("g4", "", "d5", 150),
    ]);
    let place = |tree: &Tree| {
        let wanted = game("", "g4 d5").position().key();
        Graph::new(tree, &game("", "")).plan(10, None).position(|task| task.position.key() == wanted)
    };
    let unpinned = place(&tree);
    mark(&mut tree, "g4", Mark::Pinned);
    assert!(place(&tree) < unpinned);
}

#[test]
fn a_mate_that_needs_a_ban_is_not_proved() {
    let mut tree = tree_of([
        search("", "f3", "", "e5", Score::Centipawns(90), 10),
        search("", "f3 e5", "", "Nc3", Score::Centipawns(-90), 10),
        search("", "f3 e5 g4", "", "Qh4", Score::Mate(1), 10),
    ]);
    let reached = game("", "f3 e5");
    for mv in reached.position().legal_moves().into_iter().filter(|mv| mv.to_string() != "g2g4") {
        tree.insert(Record { position: reached.position().clone(), fact: Fact::Mark(mv, Mark::Banned) });
    }
    let best = view(&tree, &game("", "f3")).moves.remove(0);
    assert_eq!((best.score, best.proved), (Mate(-2), false));
}

#[test]
fn exports_hold_the_moves_with_their_scores() {
    let tree = tree(&[
        ("", "", "e4", 30),
        ("", "e4", "d4 d5", 20),
        ("", "e4 d4", "g4", -150),
        ("e4", "", "c5 Nf3", -30),
    ]);
    let graph = Graph::new(&tree, &game("", ""));
    let text =
        graph.to_pgn(Variant::Standard, Extent { margin: 100, ..WHOLE }).to_string().replace('\n', " ");
    let moves = "1. e4 {[%eval 0.30]} (1. d4 {[%eval 0.20]} 1... d5) 1... c5 {[%eval 0.30]} 2. Nf3 *";
    assert!(text.contains(moves), "{text}");

    let book = Book::from_bytes(graph.to_book(Extent { margin: 20, ..WHOLE })).unwrap();
    let weights = |path| {
        let moves = book.moves_in(&game("", path)).unwrap();
        moves.iter().map(|it| format!("{} {}", it.mv, it.weight)).collect::<Vec<_>>()
    };
    assert_eq!([weights(""), weights("e4")], [vec!["e2e4 1000", "d2d4 500"], vec!["c7c5 1000"]]);
}

impl Store for RefCell<Tree> {
    type Error = Infallible;

    fn read<T>(&self, look: impl FnOnce(&Tree) -> T) -> Result<T, Infallible> {
        Ok(look(&self.borrow()))
    }

    fn add(&self, records: Vec<Record>) -> Result<usize, Infallible> {
        Ok(records.into_iter().map(|record| usize::from(self.borrow_mut().insert(record))).sum())
    }
}

fn grow(store: &RefCell<Tree>, root: &Game, threads: (u32, u32), nodes: u64, total: u64) -> Progress {
    let crew = Crew::new::<OptionError>(threads, 2, |_| Ok(())).unwrap();
    let growth = Growth { root, nodes, width: DEFAULT_WIDTH, time: None, total_nodes: Some(total) };
    crew.grow(store, &growth, || false, drop, |_, _| {}).unwrap()
}

#[test]
fn growing_searches_a_seeded_game_and_stops_at_a_proved_mate() {
    let seed =
        pgn::Reader::new("1. h4 h5 (1... a5 2. Rh3) 2. g4 *".as_bytes()).next().unwrap().unwrap().unwrap();
    let store = RefCell::new(tree_of(Record::of_game(&seed, 99)));
    let progress = grow(&store, &game("", ""), (2, 0), 1000, 40_000);
    assert!(!progress.is_complete && progress.searches > 12, "{progress:?}");
    for path in ["h4 h5 g4", "h4 a5 Rh3"] {
        assert_eq!(store.borrow().deepest_searches(&game("", path), &[], 1).len(), 1, "{path}");
    }
    assert!(view(&store.borrow(), &game("", "")).moves.len() > 2);

    assert!(grow(&store, &game(ROOKS, ""), (2, 1), 5000, 10_000_000).is_complete);
    assert_eq!(view(&store.borrow(), &game(ROOKS, "")).moves[0].score, Mate(2));
}

#[test]
fn a_search_that_is_stopped_at_its_start_gives_no_score() {
    let store = RefCell::new(tree(&[("", "", "e4", 30)]));
    let (root, polls) = (game("", ""), Cell::new(0));
    let growth = Growth { root: &root, nodes: 1 << 40, width: DEFAULT_WIDTH, time: None, total_nodes: None };
    mark(&mut store.borrow_mut(), "h4", Mark::Added);
    let crew = Crew::new::<OptionError>((1, 0), 1, |_| Ok(())).unwrap();
    let progress =
        crew.grow(&store, &growth, || polls.replace(polls.get() + 1) > 5, drop, |_, _| {}).unwrap();
    assert!(progress.nodes > 0);
    assert_scores(&store.borrow(), &root, &[("e4", Cp(30))]);
}
