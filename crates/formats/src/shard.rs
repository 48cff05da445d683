//! `I/N`: one machine's share of a batch job.

use std::str::FromStr;

/// Every Nth item, starting with item I. Shard 0 is shard N, so job runners may count from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Whether the item with this number, counted from 1, is in the share.
    pub fn contains(self, number: u64) -> bool {
        number % self.count == self.index % self.count
    }

    /// The number of the share's item that has `earlier` of the share's items before it.
    pub fn number(self, earlier: u64) -> u64 {
        self.index + earlier * self.count
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse::<u32>().ok().map(u64::from);
        match text.split_once('/').map(|(index, count)| (number(index), number(count))) {
            Some((Some(index), Some(count))) if count > 0 && index <= count => {
                Ok(Self { index: if index == 0 { count } else { index }, count })
            }
            _ => Err(format!("'{text}' is not I/N with I from 1 to N, such as 2/8")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_the_items_however_they_are_counted() {
        for names in [["0/3", "1/3", "2/3"], ["3/3", "1/3", "2/3"]] {
            let shards = names.map(|name| name.parse::<Shard>().unwrap());
            assert_eq!(shards.map(|shard| shard.number(1)), [6, 4, 5]);
            assert!((1..20).all(|item| shards.iter().filter(|shard| shard.contains(item)).count() == 1));
        }
        assert!(["4/3", "0/0", "2", "a/b"].iter().all(|bad| bad.parse::<Shard>().is_err()));
    }
}
