//! The solver's transposition table: for a position, bounds on the length of its shortest mate.

/// An entry is the upper 48 bits of a key, `mate_within` (0 if no mate is known) and `none_within`.
/// Of a bucket's two, the first keeps the deeper result and the second the newer.
pub struct Table(Vec<[u64; 2]>);

const KEY_BITS: u64 = !0xFFFF;

fn bounds(entry: u64) -> [u8; 2] {
    (entry as u16).to_be_bytes()
}

fn depth(entry: u64) -> u8 {
    let [mate_within, none_within] = bounds(entry);
    mate_within.max(none_within)
}

impl Table {
    pub fn new(megabytes: u32) -> Self {
        Self(vec![[0; 2]; ((megabytes as usize) << 20) / size_of::<[u64; 2]>()])
    }

    /// Whether there is a mate in at most so many moves, if that is known.
    pub fn probe(&self, key: u64, moves: u8) -> Option<bool> {
        let entry = self.0[self.index(key)].into_iter().find(|entry| (entry ^ key) & KEY_BITS == 0)?;
        let [mate_within, none_within] = bounds(entry);
        if (1..=moves).contains(&mate_within) { Some(true) } else { (none_within >= moves).then_some(false) }
    }

    /// For an answer that [`Self::probe`] did not have, and that therefore tightens a bound.
    pub fn store(&mut self, key: u64, moves: u8, mates: bool) {
        let index = self.index(key);
        let bucket = &mut self.0[index];
        let own = bucket.iter().position(|entry| (entry ^ key) & KEY_BITS == 0);
        let mut known = own.map_or([0; 2], |slot| bounds(bucket[slot]));
        known[usize::from(!mates)] = moves;
        let slot = own.unwrap_or(usize::from(moves < depth(bucket[0])));
        bucket[slot] = key & KEY_BITS | u64::from(u16::from_be_bytes(known));
    }

    /// It rests on the key's lower half, which has the bits that an entry leaves out.
    fn index(&self, key: u64) -> usize {
        ((u128::from(key.reverse_bits()) * self.0.len() as u128) >> 64) as usize
    }
}
