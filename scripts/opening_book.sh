#!/usr/bin/env bash
# Makes the board's built-in book from the named openings in the esca crate, which can look a position up but
# cannot list its lines. Each line counts as one drawn game, so a move's weight is the lines that contain it.
#
#     scripts/opening_book.sh ./plumb
set -euo pipefail
book=$(dirname "$0")/../crates/analysis/src/openings.bin
esca=$(cargo metadata --locked --format-version 1 | grep -o '"manifest_path":"[^"]*/esca-[^"]*"' | cut -d '"' -f 4)

awk -F '\t' 'FNR > 1 { print $3, "1/2-1/2\n" }' "$(dirname "$esca")"/data/openings/*.tsv |
  "${1:?name a plumb binary}" book build - --depth 100 --output "$book"
