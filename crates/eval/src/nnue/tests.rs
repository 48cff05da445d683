use std::sync::Arc;

use plumb_board::{Game, Move, random::Random};

use super::{kernel::InstructionSet, *};

/// A network whose input weights are within `range` of zero. With three buckets it sees relations, and with more
/// counts too.
fn random_network(width: usize, buckets: usize, range: i16) -> Network {
    let shape = Shape::new(width, buckets, Sight::ALL[buckets.clamp(2, 4) - 2]).unwrap();
    let mut random = Random::new(width as u64);
    let mut list = |count: usize, range: i16| -> Vec<i16> {
        (0..count).map(|_| (random.below(2 * range as usize + 1) as i32 - i32::from(range)) as i16).collect()
    };
    let parameters = Parameters {
        input_weights: list(shape.inputs() * width, range),
        count_weights: list(shape.counts() * width, range / 8)
            .into_iter()
            .map(|weight| weight as i8)
            .collect(),
        hidden_biases: list(width, range),
        output_weights: list(buckets * 2 * width, MAX_OUTPUT_WEIGHT),
        output_biases: list(buckets, i16::MAX).into_iter().map(|bias| i32::from(bias) * 100).collect(),
        tails: Vec::new(),
    };
    Network::new(&parameters).unwrap()
}

fn random_deep_network(width: usize, buckets: usize, range: i16) -> Network {
    let (mut parameters, mut random) = (random_network(width, 8, range).parameters(), Random::new(7));
    parameters.output_weights =
        (0..buckets * SECOND * width).map(|_| random.below(256) as i16 - 128).collect();
    parameters.output_biases.clear();
    let mut floats = std::iter::repeat_with(|| random.fraction() as f32 - 0.5);
    parameters.tails = (0..buckets).map(|_| Tail::new(&mut floats)).collect();
    let network = Network::new(&parameters).unwrap();
    assert_eq!(network.parameters(), parameters);
    network
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn inputs_of(position: &Position) -> Inputs {
    let mut inputs = Inputs::NONE;
    inputs.look_at(position, Bitboard::FULL, Sight::Counts);
    inputs
}

const CROWDED: &str = "rnbqkbnr/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Wanders up and down a game tree as a search does, checks some scores, and returns the moves made.
fn wander(
    network: &Network,
    accumulators: &mut AccumulatorStack,
    root: Position,
    random: &mut Random,
) -> Vec<Move> {
    accumulators.reset(&root);
    let (mut line, mut played) = (vec![root], Vec::new());
    for _ in 0..600 {
        let current = line.last().unwrap().clone();
        let moves = current.legal_moves();
        let rare = moves.iter().find(|mv| mv.is_castling() || mv.is_en_passant());
        if let Some(&mv) = rare.or(random.pick(&moves)).filter(|_| random.below(5) > 0) {
            accumulators.push();
            line.push(current.play(mv));
            played.push(mv);
        } else if line.len() > 1 {
            accumulators.pop();
            line.pop();
        }
        let current = line.last_mut().unwrap();
        if let Some(passed) = current.pass().filter(|_| random.below(20) == 0) {
            *current = passed;
        }
        if random.below(2) == 0 {
            assert_eq!(accumulators.evaluate(current), network.evaluate(current), "{current:?}");
        }
    }
    played
}

#[test]
fn incremental_scores_equal_a_full_refresh_on_every_kernel() {
    // The widest range overflows the sums, which every kernel must do alike.
    let shapes =
        [(32, 1, 40), (64, 8, 40), (96, 3, 40), (128, 8, 40), (256, 2, 40), (256, 5, 40), (384, 4, i16::MAX)];
    let shallow = shapes.map(|(width, buckets, range)| random_network(width, buckets, range));
    let deep = [(64, 1, 20), (192, 8, 20), (256, 8, 127), (512, 3, 20)];
    let deep = deep.map(|(width, buckets, range)| random_deep_network(width, buckets, range));
    for instructions in InstructionSet::available() {
        println!("checking {}", instructions.name());
        let (mut random, mut played) = (Random::new(1), Vec::new());
        for network in shallow.iter().chain(&deep) {
            let network = Arc::new(network.clone());
            let mut accumulators = AccumulatorStack::with_instructions(network.clone(), instructions);
            let mut roots = vec![Position::default(), position(CROWDED)];
            roots.push(position("r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1"));
            roots.push(position("rk5r/pppppppp/8/8/8/8/PPPPPPPP/R5KR w HAha - 0 1"));
            roots.push(position("1k5r/pppppppp/8/8/8/8/PPPPPPPP/R4K2 w Ah - 0 1"));
            roots.extend((0..5).filter_map(|_| Position::chess960(random.below(960))));
            for root in roots {
                played.extend(wander(&network, &mut accumulators, root, &mut random));
            }
        }
        for is_special in [Move::is_castling, Move::is_en_passant, |mv: Move| mv.promotion().is_some()] {
            assert!(played.iter().filter(|&&mv| is_special(mv)).count() >= 10);
        }
    }
}

#[test]
fn the_largest_weights_overflow_alike_on_every_kernel() {
    let mut parameters = random_network(512, 8, 0).parameters();
    parameters.hidden_biases.fill(HIDDEN_SCALE);
    parameters.output_weights.fill(MAX_OUTPUT_WEIGHT);
    parameters.output_biases.fill(i32::MAX);
    let network = Arc::new(Network::new(&parameters).unwrap());
    for instructions in InstructionSet::available() {
        let mut accumulators = AccumulatorStack::with_instructions(network.clone(), instructions);
        accumulators.reset(&position(CROWDED));
        assert_eq!(accumulators.evaluate(&position(CROWDED)), MAX_SCORE);
    }
    parameters.output_weights[5] += 1;
    assert!(matches!(Network::new(&parameters), Err(NetworkError::OutputWeight(129))));
}

#[test]
fn kernels_can_be_disabled() {
    let best_without = |names: &[&str]| InstructionSet::best_without(|name| names.contains(&name)).name();
    assert_eq!(best_without(&["avx2", "neon"]), "plain");
    assert_ne!(best_without(&["avx512"]), "avx512");
    let fastest = InstructionSet::available().next();
    assert_eq!(Some(best_without(&[])), fastest.map(InstructionSet::name));
}

#[test]
fn mirrored_positions_score_alike() {
    let network = random_network(64, 8, 40);
    let score = |fen| network.evaluate(&position(fen));
    let original = score("1k6/2p5/8/3n4/8/8/5PB1/3R2K1 w - - 0 1");
    assert_eq!(score("6k1/5p2/8/4n3/8/8/1BP5/1K2R3 w - - 0 1"), original);
    assert_eq!(score("3r2k1/5pb1/8/8/3N4/8/2P5/1K6 b - - 0 1"), original);
    assert_ne!(score("1k6/2p5/8/3n4/8/8/5PB1/3R2K1 b - - 0 1"), original);
}

#[test]
fn a_piece_left_out_scores_as_the_position_without_it() {
    let (network, full) = (random_network(64, 8, 40), position("1k6/2p5/8/3n4/8/8/5P2/3R2K1 b - - 0 1"));
    let without_knight = network.evaluate(&position("1k6/2p5/8/8/8/8/5P2/3R2K1 b - - 0 1"));
    assert_eq!(network.evaluate_without(&full, Square::D5), Some(without_knight));
    assert_eq!([Square::G1, Square::A1].map(|square| network.evaluate_without(&full, square)), [None; 2]);
}

fn version_1() -> Vec<u8> {
    let mut bytes = b"PLUMBNET\x01\0\0\0\x20\0\0\0\x02\0\0\0".to_vec();
    let input_weights = (0..768 * 32).map(|index: i32| index * 7919 % 61 - 30);
    let hidden_biases = (0..32).map(|index| index * 4);
    let output_weights = (0..128).map(|index| index * 37 % 201 - 100);
    let weights = input_weights.chain(hidden_biases).chain(output_weights);
    bytes.extend(weights.flat_map(|weight| (weight as i16).to_le_bytes()));
    bytes.extend([1_000_000, -2_000_000].into_iter().flat_map(i32::to_le_bytes));
    bytes.extend(u32::to_le_bytes(0x7BAAD0D8));
    bytes
}

#[test]
fn version_1_means_what_it_always_did() {
    let network = Network::from_bytes(&version_1()).unwrap();
    for (fen, score) in [
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", -1687),
        ("1k6/2p5/8/3n4/8/8/5PB1/3R2K1 w - - 0 1", 176),
    ] {
        assert_eq!(network.evaluate(&position(fen)), score);
    }
    assert_eq!(network.to_bytes(), version_1());
}

#[test]
fn version_2_means_what_it_always_did() {
    let mut parameters = Network::from_bytes(&version_1()).unwrap().parameters();
    parameters.input_weights = (0..2432 * 32).map(|index: i32| (index * 7919 % 61 - 30) as i16).collect();
    let bytes = Network::new(&parameters).unwrap().to_bytes();
    assert_eq!((&bytes[..12], bytes.len()), (&b"PLUMBNET\x02\0\0\0"[..], version_1().len() + 1664 * 64));

    assert_eq!(fingerprint(&bytes), 312_758);
}

#[test]
fn version_3_means_what_it_always_did() {
    let mut parameters = Network::from_bytes(&version_1()).unwrap().parameters();
    parameters.input_weights = (0..2432 * 32).map(|index: i32| (index * 7919 % 61 - 30) as i16).collect();
    parameters.count_weights = (0..128 * 32).map(|index: i32| (index * 7919 % 23 - 11) as i8).collect();
    let bytes = Network::new(&parameters).unwrap().to_bytes();
    assert_eq!(&bytes[..12], b"PLUMBNET\x03\0\0\0");
    assert_eq!(bytes[20 + 2432 * 64..][..3], [-11, -4, 3].map(i8::cast_unsigned));
    assert_eq!(Network::from_bytes(&bytes).unwrap().parameters(), parameters);
    assert_eq!(fingerprint(&bytes), 113_863);
}

#[test]
fn version_4_means_what_it_always_did() {
    let mut bytes = b"PLUMBNET\x04\0\0\0\x80\0\0\0\x02\0\0\0".to_vec();
    bytes.extend((0..2560 * 128).map(|index: i64| (index * 7919 % 23 - 11) as u8));
    bytes.extend((0..128).flat_map(|index: i16| (index * 3).to_le_bytes()));
    bytes.extend((0..2 * 16 * 128).map(|index: i32| (index * 37 % 41 - 20) as u8));
    bytes.extend((0..2 * 1121).flat_map(|index| ((index * 29 % 67 - 33) as f32 / 64.0).to_le_bytes()));
    let sealed = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    assert_eq!(Network::from_bytes(&sealed(&bytes)).unwrap().to_bytes(), sealed(&bytes));
    assert_eq!(fingerprint(&sealed(&bytes)), 157_287);

    let reason = |bytes: &[u8]| Network::from_bytes(&sealed(bytes)).unwrap_err().to_string();
    *bytes.last_chunk_mut().unwrap() = f32::NAN.to_le_bytes();
    assert!(reason(&bytes).contains("not a finite number"));
    bytes[12] = 96;
    assert!(reason(&bytes).contains("multiple of 64"));
}

fn fingerprint(bytes: &[u8]) -> i32 {
    let (network, mut random) = (Network::from_bytes(bytes).unwrap(), Random::new(1));
    let scores = (0..300).map(|plies| {
        network.evaluate(Game::random(&Position::default(), plies % 100, &mut random).position())
    });
    scores.map(i32::abs).sum()
}

#[test]
fn relations_mark_the_squares_that_their_names_say() {
    let position = position("6k1/P4ppp/2p5/8/1b1N2q1/2N2P2/3Q2PP/4R1K1 w - - 0 1");
    let planes = inputs_of(&position).planes;
    let names = |squares: Bitboard| {
        squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    };
    let found: Vec<_> =
        planes.0[PIECE_PLANES..].chunks(2).map(|pair| [names(pair[0]), names(pair[1])]).collect();
    let expected = [
        ["", "c6"],
        ["c3", ""],
        ["", ""],
        ["g2 f3 d4", ""],
        ["", "g4"],
        ["", "g4"],
        ["", "c6"],
        ["d4", "g4"],
        ["g2 c3", ""],
        ["a7", "c6"],
        ["a7", "c6"],
        ["", ""],
        ["e8", ""],
    ];
    assert_eq!(found, expected);
}

#[test]
fn damaged_files_are_refused_with_the_reason() {
    let good = version_1();
    let reason = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    let faults =
        [(0, "not a Plumb network"), (9, "version 513"), (12, "width is 34"), (15, "width is 33554464")];
    for (place, expected) in
        faults.into_iter().chain([(13, "cut short"), (16, "0 buckets"), (999, "checksum")])
    {
        let mut bytes = good.clone();
        bytes[place] ^= 2;
        assert!(reason(&bytes).contains(expected), "{place}: {}", reason(&bytes));
    }
    assert!((8..good.len()).all(|length| reason(&good[..length]).contains("cut short")));
    assert!(reason(&good.repeat(2)).contains("longer"));

    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(matches!(Network::load(folder), Err(NetworkError::NotAFile)));
    assert!(matches!(Network::load(&folder.join("Cargo.toml")), Err(NetworkError::NotANetwork)));
    assert!(matches!(Network::load(&folder.join("absent.net")), Err(NetworkError::Unreadable(_))));
}
