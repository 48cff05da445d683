//! What pairs of games say about strength: Elo with its interval, and the sequential test.
//!
//! The two games of a pair share an opening, so they are not independent. The pair is the sample.

use std::{fmt, str::FromStr};

/// The first engine's share of the points in each kind of pair.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Standard deviations that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959_964;

/// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Pentanomial(pub [u64; 5]);

pub struct Estimate {
    pub score: f64,
    pub elo: f64,
    /// The 95% interval of the Elo difference. An end is infinite while the games set no bound.
    pub interval: [f64; 2],
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn weighted_sum(weights: [f64; 5], value: impl Fn(f64) -> f64) -> f64 {
    weights.iter().zip(PAIR_SCORES).map(|(weight, score)| weight * value(score)).sum()
}

impl Pentanomial {
    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let pairs = Some(self.pairs() as f64).filter(|&pairs| pairs > 0.0)?;
        let mut counts = self.0.map(|count| count as f64);
        let score = weighted_sum(counts, |score| score) / pairs;
        // One imagined loss and one win keep the interval open when the first few pairs all end alike.
        counts[0] += 1.0;
        counts[4] += 1.0;
        let variance = weighted_sum(counts, |other| (other - score).powi(2)) / (pairs + 2.0);
        let margin = Z_95 * (variance / pairs).sqrt();
        Some(Estimate { score, elo: elo_of(score), interval: [score - margin, score + margin].map(elo_of) })
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution whose mean is `mean`.
    ///
    /// By Lagrange's method it gives a pair of score `s` its frequency over `1 + t (s - mean)`, with
    /// the one `t` that brings about the mean.
    fn log_likelihood(&self, mean: f64) -> f64 {
        // A kind of pair that has not occurred must stay possible, or no distribution may have this mean.
        let counts = self.0.map(|count| (count as f64).max(1e-3));
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..50 {
            let tilt = f64::midpoint(low, high);
            let excess = weighted_sum(counts, |score| (score - mean) / (1.0 + tilt * (score - mean)));
            *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        }
        -weighted_sum(counts, |score| (low * (score - mean)).ln_1p())
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, elo, interval: [low, high] } = self;
        write!(out, "{:.1}%, Elo {elo:+.1} [{low:+.1}, {high:+.1}]", 100.0 * score)
    }
}

/// The Elo differences of H0 and H1.
#[derive(Clone, Copy, Debug)]
pub struct Hypotheses(pub [f64; 2]);

impl FromStr for Hypotheses {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        match text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((low, high)) if low < high => Ok(Self([low, high])),
            _ => Err("it takes two rising Elo differences between -1000 and 1000, such as 0,10"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    H0,
    H1,
}

/// The generalised sequential probability ratio test, which stops as soon as the games allow.
#[derive(Clone, Copy)]
pub struct Sprt {
    pub hypotheses: Hypotheses,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

impl Sprt {
    pub fn log_likelihood_ratio(&self, pairs: &Pentanomial) -> f64 {
        let [h0, h1] = self.hypotheses.0.map(|elo| pairs.log_likelihood(score_of(elo)));
        h1 - h0
    }

    pub fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    pub fn verdict(&self, pairs: &Pentanomial) -> Option<Verdict> {
        let (ratio, [lower, upper]) = (self.log_likelihood_ratio(pairs), self.bounds());
        (ratio <= lower).then_some(Verdict::H0).or((ratio >= upper).then_some(Verdict::H1))
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::random::Random;

    use super::*;

    /// Each opening favours White by up to 0.2 points, which ties the two games of a pair together.
    fn add_simulated_pair(pairs: &mut Pentanomial, elo: f64, random: &mut Random) {
        const DRAWS: f64 = 0.3;
        let bias = 0.2 * random.fraction();
        let half_points = [bias, -bias].map(|bias| {
            let (wins, roll) = (score_of(elo) + bias - DRAWS / 2.0, random.fraction());
            usize::from(roll < wins) + usize::from(roll < wins + DRAWS)
        });
        pairs.0[half_points[0] + half_points[1]] += 1;
    }

    #[test]
    fn the_interval_holds_the_true_elo_95_times_in_100() {
        let mut random = Random::new(1);
        for (elo, length, expected) in
            [(0.0, 500, 0.94..0.965), (100.0, 500, 0.94..0.965), (50.0, 10, 0.95..0.999)]
        {
            let covered = (0..4000).filter(|_| {
                let mut pairs = Pentanomial::default();
                (0..length).for_each(|_| add_simulated_pair(&mut pairs, elo, &mut random));
                let [low, high] = pairs.estimate().unwrap().interval;
                (low..=high).contains(&elo)
            });
            let coverage = covered.count() as f64 / 4000.0;
            println!("Elo {elo}, {length} pairs: coverage {coverage}");
            assert!(expected.contains(&coverage), "{coverage} at {elo} Elo over {length} pairs");
        }
    }

    #[test]
    fn the_sequential_test_errs_as_often_as_it_is_told_to() {
        let sprt = Sprt { hypotheses: "0,40".parse().unwrap(), alpha: 0.05, beta: 0.1 };
        let mut random = Random::new(2);
        for (elo, wrong, expected) in [(0.0, Verdict::H1, 0.03..0.065), (40.0, Verdict::H0, 0.07..0.12)] {
            let verdicts = (0..1000).map(|_| {
                let mut pairs = Pentanomial::default();
                while sprt.verdict(&pairs).is_none() {
                    add_simulated_pair(&mut pairs, elo, &mut random);
                }
                sprt.verdict(&pairs)
            });
            let errors = verdicts.filter(|&verdict| verdict == Some(wrong)).count() as f64 / 1000.0;
            println!("Elo {elo}: error rate {errors}");
            assert!(expected.contains(&errors), "{errors} at {elo} Elo");
        }
    }

    #[test]
    fn one_sided_results_give_no_false_certainty() {
        assert!(Pentanomial::default().estimate().is_none());
        let sweep = Pentanomial([0, 0, 0, 0, 5]);
        assert_eq!(sweep.estimate().unwrap().to_string(), "100.0%, Elo +inf [+122.0, +inf]");
        let sprt = Sprt { hypotheses: "0,5".parse().unwrap(), alpha: 0.05, beta: 0.05 };
        assert_eq!(sprt.verdict(&sweep), None);
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 5, 0, 0])), None);
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 500, 0, 0])), Some(Verdict::H0));
        assert!(["5,0", "0", "NaN,1", "0,inf"].iter().all(|bad| bad.parse::<Hypotheses>().is_err()));
    }
}
