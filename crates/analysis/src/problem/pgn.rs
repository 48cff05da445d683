//! A solution as a game: the key is the main line, and threats and set play follow null moves.

use plumb_board::{Position, Variant};
use plumb_formats::pgn::{Game, NodeId, Outcome};

use super::{Attack, Solution, Variation, layout::alternatives};

const GOOD_MOVE: u16 = 1;
const MISTAKE: u16 = 2;

impl Solution {
    pub fn to_game(&self, position: &Position, variant: Variant) -> Game {
        let mut game = Game::new(position.clone(), variant);
        game.set_tag("Event", format!("Mate in {}", self.mate));
        game.set_result(if self.solutions.is_empty() {
            Outcome::Unknown
        } else {
            Outcome::Win(position.turn())
        });
        game.add_standard_tags();
        game[Game::ROOT].comments.push(self.summary());
        for attack in self.solutions.iter().chain(&self.tries) {
            let node = add_attack(&mut game, Game::ROOT, attack);
            game[node].nags.push(if attack.refutation.is_some() { MISTAKE } else { GOOD_MOVE });
            if attack.mate < self.mate {
                game[node].comments.push(format!("Short: mate in {}", attack.mate));
            }
        }
        if !self.set_play.is_empty() {
            let pass = add_pass(&mut game, Game::ROOT, "Set play");
            self.set_play.iter().for_each(|variation| add_variation(&mut game, pass, variation));
        }
        game
    }
}

fn add_attack(game: &mut Game, parent: NodeId, attack: &Attack) -> NodeId {
    let node = game.add(parent, Some(attack.name.mv));
    game[node].comments.extend(attack.zugzwang.then(|| "Zugzwang".to_owned()));
    if let Some(refutation) = &attack.refutation {
        let reply = game.add(node, Some(refutation.mv));
        game[reply].nags.push(GOOD_MOVE);
    }
    attack.variations.iter().for_each(|variation| add_variation(game, node, variation));
    if !attack.threats.is_empty() {
        let pass = add_pass(game, node, "Threat");
        attack.threats.iter().for_each(|threat| _ = add_attack(game, pass, threat));
    }
    node
}

fn add_variation(game: &mut Game, parent: NodeId, Variation { defences, answers }: &Variation) {
    let node = game.add(parent, Some(defences[0].mv));
    game[node].comments.extend((defences.len() > 1).then(|| format!("Or {}", alternatives(&defences[1..]))));
    for (index, answer) in answers.iter().enumerate() {
        let answer = add_attack(game, node, answer);
        game[answer].comments.extend((index > 0).then(|| "Dual".to_owned()));
    }
}

fn add_pass(game: &mut Game, parent: NodeId, meaning: &str) -> NodeId {
    let node = game.add(parent, None);
    game[node].comments.push(meaning.to_owned());
    node
}
