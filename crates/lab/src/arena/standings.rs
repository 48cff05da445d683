//! A match's results so far, and how they are shown.

use super::{
    fault::FaultCounts,
    game::{Finish, PlayedGame},
    statistics::{Pentanomial, Sprt, Verdict},
};

#[derive(Default)]
pub struct Standings {
    pub names: [String; 2],
    pub sprt: Option<Sprt>,
    /// With the number of pairs that it took. Pairs that were then in progress do not change it.
    pub verdict: Option<(Verdict, u64)>,
    pub pairs: Pentanomial,
    /// The first engine's losses, draws and wins.
    pub games: [u64; 3],
    pub adjudicated: u64,
    pub faults: [FaultCounts; 2],
}

impl Standings {
    pub fn add(&mut self, games: &[PlayedGame; 2]) {
        self.pairs.0[games[0].half_points() + games[1].half_points()] += 1;
        for played in games {
            self.games[played.half_points()] += 1;
            self.adjudicated += u64::from(matches!(played.finish, Finish::Adjudicated { .. }));
            if let Some((engine, fault)) = played.fault() {
                self.faults[engine].add(fault);
            }
        }
        self.verdict = self.verdict.or_else(|| Some((self.sprt?.verdict(&self.pairs)?, self.pairs.pairs())));
    }

    pub fn line(&self) -> String {
        let [losses, draws, wins] = self.games;
        let mut parts = vec![format!("+{wins} ={draws} -{losses}")];
        parts.extend(self.pairs.estimate().map(|estimate| estimate.to_string()));
        parts.extend(self.sprt.map(|sprt| format!("LLR {:+.2}", sprt.log_likelihood_ratio(&self.pairs))));
        parts.push(format!("faults {} first, {} second", self.faults[0].total(), self.faults[1].total()));
        parts.join(", ")
    }

    pub fn summary(&self) -> String {
        let mut lines = vec![
            format!("First:  {} ({})", self.names[0], self.faults[0]),
            format!("Second: {} ({})", self.names[1], self.faults[1]),
            format!("Games:  {}, of which {} adjudicated", 2 * self.pairs.pairs(), self.adjudicated),
            format!("Pairs:  {:?} with 0, 0.5, 1, 1.5 and 2 points for the first", self.pairs.0),
        ];
        lines.extend(self.sprt.map(|sprt| {
            let ([elo0, elo1], [lower, upper]) = (sprt.hypotheses.0, sprt.bounds());
            let verdict = match self.verdict {
                Some((verdict, pairs)) => format!("{verdict:?} accepted after {pairs} pairs"),
                None => "undecided".to_owned(),
            };
            format!(
                "SPRT:   {verdict} (H0 {elo0:+} Elo, H1 {elo1:+} Elo, LLR bounds {lower:+.2} and {upper:+.2})"
            )
        }));
        lines.push(self.line());
        lines.join("\n")
    }
}
