import { signal } from '@preact/signals';
import { analyseGame, analysePosition } from '../analyse/newAnalysis';
import { server } from '../api/connection';
import { call } from '../api/http';
import type { ImportReport, ReadGames } from '../api/types';
import { gameFromJson } from '../chess/game';
import { looksLikeFen, requireFen } from '../chess/position';
import { announceChange } from '../store/changes';
import { megabytes } from '../ui/format';
import { route, show } from '../ui/route';

/** Beyond this, a text is taken for a collection without a look at it. */
const ONE_GAME_BYTES = 1 << 20;

export interface Import {
  name: string;
  report?: ImportReport;
}

/** The files of the latest import. One without a report is still under way. */
export const imports = signal<Import[]>([]);

/** Opens a position or a single game on the board. Anything more goes to the library, as does all PGN given there. */
export async function load(sources: Blob[]): Promise<void> {
  const [source] = sources;
  if (!source) return;
  if (sources.length > 1 || source.size > ONE_GAME_BYTES) return importAll(sources);
  const text = await source.text();
  if (looksLikeFen(text)) return analysePosition(requireFen(text));
  const { view } = route.peek();
  if (view === 'library') return importAll(sources);

  const { games, total, failed, errors } = await call<ReadGames>('POST', '/pgn/read', source);
  if (total + failed > 1 && games.length > 0) return importAll(sources);
  if (errors[0]) throw new Error(`This is no FEN, and as PGN it fails at line ${errors[0].line}: ${errors[0].message}`);
  if (!games[0]) throw new Error('This is neither a FEN nor a PGN.');
  analyseGame(gameFromJson(games[0]), view === 'review' ? 'review' : 'analyse');
}

async function importAll(sources: Blob[]): Promise<void> {
  const limit = server().limits.import_bytes;
  const tooLarge = sources.find(({ size }) => size > limit);
  if (tooLarge)
    throw new Error(`${nameOf(tooLarge)} is larger than ${megabytes(limit)}. Split it, and import the parts.`);
  show('library');
  const done: Import[] = [];
  try {
    for (const source of sources) {
      const name = nameOf(source);
      imports.value = [...done, { name }];
      done.push({ name, report: await call<ImportReport>('POST', '/import', source) });
    }
  } finally {
    imports.value = done;
    announceChange();
  }
}

function nameOf(source: Blob): string {
  return source instanceof File ? source.name : 'The text';
}
