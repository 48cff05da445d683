/** The glyphs that judge a move, by their PGN number. A move has at most one. */
export const MOVE_GLYPHS = [
  { nag: 3, symbol: '!!', name: 'Brilliant move' },
  { nag: 1, symbol: '!', name: 'Good move' },
  { nag: 5, symbol: '!?', name: 'Interesting move' },
  { nag: 6, symbol: '?!', name: 'Dubious move' },
  { nag: 2, symbol: '?', name: 'Mistake' },
  { nag: 4, symbol: '??', name: 'Blunder' },
];

/** The other glyphs that have a usual sign. */
const SIGNS: [nags: number[], symbol: string, name: string][] = [
  [[7, 8], '□', 'Only move'],
  [[10, 11, 12], '=', 'Equal'],
  [[13], '∞', 'Unclear'],
  [[14], '+=', 'White is slightly better'],
  [[15], '=+', 'Black is slightly better'],
  [[16], '±', 'White is better'],
  [[17], '∓', 'Black is better'],
  [[18, 20], '+−', 'White is winning'],
  [[19, 21], '−+', 'Black is winning'],
  [[22, 23], '⊙', 'Zugzwang'],
  [[26, 27], '○', 'Space'],
  [[32, 33], '⟳', 'Lead in development'],
  [[36, 37], '↑', 'Initiative'],
  [[40, 41], '→', 'Attack'],
  [[44, 45], '=∞', 'Compensation'],
  [[132, 133], '⇆', 'Counterplay'],
  [[136, 137, 138, 139], '⊕', 'Time trouble'],
  [[140], '∆', 'With the idea'],
  [[141], '∇', 'Aimed against'],
  [[142], '⌓', 'Better is'],
  [[143], '≤', 'Worse is'],
  [[145], 'RR', 'Editorial comment'],
  [[146], 'N', 'Novelty'],
];

/** A glyph without a sign is shown as PGN writes it. */
export function glyphOf(nag: number): { symbol: string; name: string } {
  const [, symbol = `$${nag}`, name = `Glyph ${nag}`] = SIGNS.find(([nags]) => nags.includes(nag)) ?? [];
  return MOVE_GLYPHS.find((glyph) => glyph.nag === nag) ?? { symbol: ` ${symbol}`, name };
}

export function hasMoveGlyph(nags: number[]): boolean {
  return MOVE_GLYPHS.some(({ nag }) => nags.includes(nag));
}

export function toggleGlyph(nags: number[], nag: number): number[] {
  const others = nags.filter((other) => !hasMoveGlyph([other]));
  return nags.includes(nag) ? others : [nag, ...others];
}
