//! One detector for each motif. Each looks at one move of the attacker, and at the moves around it.

use plumb_board::{Bitboard, Position, Role, Square, attacks};

use super::{
    Line, Material, Motif,
    safety::{attackers, attacks_from, is_en_prise, is_loose, is_trapped, pinner, role_on, value_on},
    value,
};

/// A motif on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub motif: Motif,
    /// The attacker's move that makes it.
    pub ply: usize,
    /// Where the piece that does the work stands after that move.
    pub actor: Square,
    /// What it works on. Each detector says which squares these are.
    pub targets: Vec<Square>,
    /// Whether the line goes on to profit from it. If not, it is there but explains nothing.
    pub pays: bool,
}

type Detector = fn(&Line, usize) -> Option<Pattern>;

const DETECTORS: [Detector; 13] = [
    hanging_piece,
    fork,
    skewer,
    double_check,
    discovered_check,
    discovered_attack,
    trapped_piece,
    capturing_defender,
    pin,
    deflection,
    attraction,
    promotion,
    sacrifice,
];

pub fn find(line: &Line) -> Vec<Pattern> {
    line.attacking_plies()
        .flat_map(|ply| DETECTORS.iter().filter_map(move |detect| detect(line, ply)))
        .collect()
}

impl Pattern {
    fn new(motif: Motif, ply: usize, actor: Square, targets: impl IntoIterator<Item = Square>) -> Self {
        Self { motif, ply, actor, targets: targets.into_iter().collect(), pays: true }
    }
}

fn enemies(line: &Line, position: &Position) -> Bitboard {
    position.by_color(!line.attacker())
}

/// The target is the square of the capture.
fn hanging_piece(line: &Line, ply: usize) -> Option<Pattern> {
    let square = line.moves()[ply].to();
    let is_free = ply == 0 && line.captured(0)? != Role::Pawn && is_loose(line.at(0), square);
    is_free.then(|| Pattern::new(Motif::HangingPiece, ply, square, [square]))
}

/// The targets are the pieces attacked, dearest first.
fn fork(line: &Line, ply: usize) -> Option<Pattern> {
    let (position, actor) = (line.at(ply + 1), line.moves()[ply].to());
    let &[_, reply, next, ..] = &line.moves()[ply..] else { return None };
    if line.moves()[ply].is_castling()
        || role_on(position, actor) == Role::King
        || is_en_prise(position, actor)
    {
        return None;
    }
    let is_threatened = |&target: &Square| {
        value_on(position, target) > value_on(position, actor)
            || (is_loose(position, target) && !attacks_from(position, target).contains(actor))
    };
    let attacked = attacks_from(position, actor) & enemies(line, position) & !position.by_role(Role::Pawn);
    let mut targets: Vec<Square> = attacked.into_iter().filter(is_threatened).collect();
    targets.sort_by_key(|&target| -value_on(position, target));
    let mut blows = line.moves()[ply + 2..].iter().step_by(2);
    let pays = blows.any(|blow| blow.from() == actor && blow.is_capture() && targets.contains(&blow.to()))
        || targets.contains(&next.to())
        || (targets.contains(&reply.from()) && line.takes_back(ply + 2));
    (targets.len() > 1).then(|| Pattern { pays, ..Pattern::new(Motif::Fork, ply, actor, targets) })
}

/// The targets are the piece that has to step aside, and the one behind it.
fn skewer(line: &Line, ply: usize) -> Option<Pattern> {
    let (position, &[_, escape, capture, ..]) = (line.at(ply + 1), &line.moves()[ply..]) else { return None };
    let (actor, front, behind) = (capture.from(), escape.from(), capture.to());
    let is_skewer = attacks::between(actor, behind).contains(front)
        && escape.to() != behind
        && value_on(position, front) > value(line.captured(ply + 2)?)
        && is_en_prise(line.at(ply + 2), behind)
        && !line.at(ply + 3).is_checkmate();
    is_skewer.then(|| Pattern::new(Motif::Skewer, ply, actor, [front, behind]))
}

/// The actor is the piece uncovered, and the target the king.
fn discovered_check(line: &Line, ply: usize) -> Option<Pattern> {
    let (position, mv) = (line.at(ply + 1), line.moves()[ply]);
    let actor = (position.checkers() & !Bitboard::square(mv.to())).first().filter(|_| !mv.is_castling())?;
    Some(Pattern::new(Motif::DiscoveredAttack, ply, actor, [position.king(position.turn())]))
}

fn double_check(line: &Line, ply: usize) -> Option<Pattern> {
    let check = discovered_check(line, ply).filter(|_| line.at(ply + 1).checkers().several())?;
    Some(Pattern { motif: Motif::DoubleCheck, ..check })
}

/// The actor is the piece uncovered, and the target what it goes on to take.
fn discovered_attack(line: &Line, ply: usize) -> Option<Pattern> {
    let &[unveiling, _, capture, ..] = &line.moves()[ply..] else { return None };
    let is_uncovered = capture.is_capture()
        && attacks::between(capture.from(), capture.to()).contains(unveiling.from())
        && attacks_from(line.at(ply + 1), capture.from()).contains(capture.to())
        && ![capture.from(), capture.to()].contains(&unveiling.to())
        && !unveiling.is_castling()
        && !line.takes_back(ply + 2);
    is_uncovered.then(|| Pattern::new(Motif::DiscoveredAttack, ply, capture.from(), [capture.to()]))
}

/// The target is the piece, which is taken where it stands or where it runs to.
fn trapped_piece(line: &Line, ply: usize) -> Option<Pattern> {
    let (position, &[_, reply, capture, ..]) = (line.at(ply + 1), &line.moves()[ply..]) else { return None };
    let target = if reply.to() == capture.to() { reply.from() } else { capture.to() };
    let actor = attackers(position, line.attacker(), target).first()?;
    let is_lost = capture.is_capture() && is_trapped(position, target);
    is_lost.then(|| Pattern::new(Motif::TrappedPiece, ply, actor, [target]))
}

/// The target is the square that the captured piece guarded.
fn capturing_defender(line: &Line, ply: usize) -> Option<Pattern> {
    let (before, &[removal, _, blow, ..]) = (line.at(ply), &line.moves()[ply..]) else { return None };
    let then = line.at(ply + 2);
    let wins_it = blow.is_capture()
        && role_on(then, blow.from()) != Role::King
        && value_on(then, blow.to()) <= value_on(then, blow.from())
        && is_loose(then, blow.to())
        && !line.takes_back(ply + 2);
    let was_guard = attackers(before, !line.attacker(), blow.to()).contains(removal.to());
    let is_removal =
        was_guard && removal.to() != blow.from() && !before.in_check() && !line.at(ply + 1).in_check();
    (is_removal && (wins_it || line.at(ply + 3).is_checkmate()))
        .then(|| Pattern::new(Motif::CapturingDefender, ply, removal.to(), [blow.to()]))
}

/// The targets are the pinned piece, and the king or queen behind it.
fn pin(line: &Line, ply: usize) -> Option<Pattern> {
    let position = line.at(ply + 1);
    let king = position.king(position.turn());
    let queens = position.pieces(position.turn(), Role::Queen);
    let pins = (queens | king).into_iter().flat_map(|behind| {
        let fronts = (enemies(line, position) & !Bitboard::square(king)).into_iter();
        fronts.filter_map(move |front| Some([pinner(position, front, behind)?, front, behind]))
    });
    let mut telling = pins.filter(|&pin| match pin[2] == king {
        true => cannot_capture(line, ply, pin) || cannot_flee(line, ply, pin),
        false => costs_it_or_the_queen(line, ply, pin),
    });
    telling.next().map(|[actor, front, behind]| Pattern::new(Motif::Pin, ply, actor, [front, behind]))
}

/// The attacker has put a piece where the pinned one would gladly take it.
fn cannot_capture(line: &Line, ply: usize, [actor, pinned, _]: [Square; 3]) -> bool {
    let (position, bait) = (line.at(ply + 1), line.moves()[ply].to());
    bait != actor
        && attacks_from(position, pinned).contains(bait)
        && (value_on(position, bait) > value_on(position, pinned) || is_loose(position, bait))
}

/// The pinned piece is lost where it stands, or to its pinner.
fn cannot_flee(line: &Line, ply: usize, [actor, pinned, _]: [Square; 3]) -> bool {
    let (position, &[_, reply, capture, ..]) = (line.at(ply + 1), &line.moves()[ply..]) else { return false };
    let mut later = line.moves()[ply + 2..].iter().step_by(2);
    let is_taken_later =
        line.moves()[ply].to() == actor && later.any(|mv| mv.from() == actor && mv.to() == pinned);
    let is_taken =
        is_taken_later || capture.to() == pinned || (reply.from() == pinned && line.takes_back(ply + 2));
    let is_dearer = value_on(position, pinned) > value_on(position, actor);
    is_taken && role_on(position, pinned) != Role::Pawn && (is_dearer || capture.to() == pinned)
}

/// A piece pinned to the queen by a lesser one stays and is taken by a pawn, or moves and lets the queen go.
fn costs_it_or_the_queen(line: &Line, ply: usize, [actor, pinned, queen]: [Square; 3]) -> bool {
    let (position, &[attack, reply, capture, ..]) = (line.at(ply + 1), &line.moves()[ply..]) else {
        return false;
    };
    let is_piled_on = capture.from() == attack.to()
        && capture.to() == pinned
        && value_on(position, attack.to()) < value_on(position, pinned);
    let is_exposed = reply.from() == pinned && capture.from() == actor && capture.to() == queen;
    role_on(position, actor) != Role::Queen && (is_piled_on || is_exposed)
}

/// The targets are the guard that is forced away, and the square that it leaves unguarded.
fn deflection(line: &Line, ply: usize) -> Option<Pattern> {
    let (position, &[lure, reply, blow, ..]) = (line.at(ply + 1), &line.moves()[ply..]) else { return None };
    let then = line.at(ply + 2);
    let is_forced = line.takes_back(ply + 1) || position.in_check();
    let is_offer = line.captured(ply).is_none_or(|taken| value(taken) < value_on(position, lure.to()));
    let needs_it_unguarded = blow.promotion().is_some()
        || line.captured(ply + 2).is_some_and(|taken| value(taken) <= value_on(then, blow.from()));
    let stops_guarding = ![lure.to(), reply.to()].contains(&blow.to())
        && attacks_from(position, reply.from()).contains(blow.to())
        && !attacks_from(then, reply.to()).contains(blow.to());
    (is_forced && is_offer && needs_it_unguarded && stops_guarding)
        .then(|| Pattern::new(Motif::Deflection, ply, lure.to(), [reply.from(), blow.to()]))
}

/// The target is the piece that takes the bait, and is then checked or won on that square.
fn attraction(line: &Line, ply: usize) -> Option<Pattern> {
    let &[bait, reply, attack, ..] = &line.moves()[ply..] else { return None };
    let is_attacked =
        line.takes_back(ply + 1) && attacks_from(line.at(ply + 3), attack.to()).contains(bait.to());
    let suffers = match role_on(line.at(ply + 1), reply.from()) {
        Role::King => true,
        Role::Queen | Role::Rook => line.moves().get(ply + 4).is_some_and(|blow| blow.to() == bait.to()),
        _ => false,
    };
    (is_attacked && suffers).then(|| Pattern::new(Motif::Attraction, ply, bait.to(), [reply.from()]))
}

/// It pays if the new piece stays on the board.
fn promotion(line: &Line, ply: usize) -> Option<Pattern> {
    let mv = line.moves()[ply];
    let pattern = Pattern::new(Motif::Promotion, ply, mv.to(), []);
    mv.promotion().map(|_| Pattern { pays: !line.takes_back(ply + 1), ..pattern })
}

/// The attacker is still two pawns down after its next move.
fn sacrifice(line: &Line, ply: usize) -> Option<Pattern> {
    let balance = |plies| Material::of(line.at(plies), line.attacker()).pawns();
    let is_given = ply + 2 < line.plies() && line.takes_back(ply + 1) && balance(ply + 3) <= balance(0) - 2;
    is_given.then(|| Pattern::new(Motif::Sacrifice, ply, line.moves()[ply].to(), []))
}
