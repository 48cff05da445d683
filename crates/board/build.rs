//! Builds the attack tables of bishops and rooks, so that the program starts with them in place.
//!
//! A slider's attacks depend only on the few squares that can block it. Each arrangement of those
//! blockers gets a slot, numbered in two ways: by PEXT, which packs the blockers' bits together, and
//! by a "magic" multiplier that happens to gather them in the top bits of a product.

use std::{env, fs, io, path::Path};

#[allow(dead_code)]
#[path = "src/random.rs"]
mod random;
use random::Random;

type Directions = [(i32, i32); 4];
const DIAGONALS: Directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHTS: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

fn ray(square: i32, (east, north): (i32, i32)) -> Vec<u64> {
    (1..8)
        .map(|distance| (square % 8 + east * distance, square / 8 + north * distance))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
        .collect()
}

fn attacks(rays: &[Vec<u64>], blockers: u64) -> u64 {
    let reach = |ray: &Vec<u64>| ray.iter().position(|bit| bit & blockers != 0).map_or(8, |at| at + 1);
    rays.iter().flat_map(|ray| ray.iter().take(reach(ray))).sum()
}

/// Every subset of `mask`, in the order in which PEXT numbers them.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0u64), move |set| {
        Some(set.wrapping_sub(mask) & mask).filter(|&next| next != 0)
    })
}

/// Tries sparse random multipliers until one never sends different attacks to the same slot.
fn find_magic(cases: &[(u64, u64)], mask: u64, shift: u32, random: &mut Random) -> (u64, Vec<u64>) {
    let mut slots = vec![0; cases.len()];
    loop {
        let magic = random.next_u64() & random.next_u64() & random.next_u64();
        if (mask.wrapping_mul(magic) >> 56).count_ones() < 6 {
            continue;
        }
        slots.fill(0);
        let fits = cases.iter().all(|&(blockers, attacks)| {
            let slot = &mut slots[(blockers.wrapping_mul(magic) >> shift) as usize];
            [0, attacks].contains(&std::mem::replace(slot, attacks))
        });
        if fits {
            return (magic, slots);
        }
    }
}

fn main() -> io::Result<()> {
    let mut random = Random::new(1);
    let (mut source, mut by_pext, mut by_magic) = (String::new(), Vec::new(), Vec::new());
    for (name, directions) in [("BISHOPS", DIAGONALS), ("ROOKS", STRAIGHTS)] {
        source += &format!("static {name}: [Slider; 64] = [\n");
        for square in 0..64 {
            let rays = directions.map(|direction| ray(square, direction));
            // The last square of a ray has nothing behind it to hide.
            let mask: u64 = rays.iter().flat_map(|ray| ray.iter().rev().skip(1)).sum();
            let cases: Vec<(u64, u64)> = subsets(mask).map(|set| (set, attacks(&rays, set))).collect();
            let (shift, offset) = (64 - mask.count_ones(), by_pext.len());
            let (magic, slots) = find_magic(&cases, mask, shift, &mut random);
            source +=
                &format!("Slider {{ mask: {mask}, magic: {magic}, shift: {shift}, offset: {offset} }},\n");
            by_pext.extend(cases.iter().map(|&(_, attacks)| attacks));
            by_magic.extend(slots);
        }
        source += "];\n";
    }
    for (name, table) in [("BY_PEXT", by_pext), ("BY_MAGIC", by_magic)] {
        source += &format!("static {name}: [u64; {}] = {table:?};\n", table.len());
    }
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/random.rs");
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?;
    fs::write(Path::new(&folder).join("sliders.rs"), source)
}
