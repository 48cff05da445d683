import { signal } from '@preact/signals';
import { analyseGame, analysePosition } from '../analyse/newAnalysis';
import { server } from '../api/connection';
import { call, query } from '../api/http';
import type { ImportReport, ReadGames } from '../api/types';
import { gameFromJson } from '../chess/game';
import { requireFen } from '../chess/position';
import { announceChange } from '../store/changes';
import { megabytes } from '../ui/format';
import { reportError } from '../ui/notices';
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
export async function load(sources: Blob[], encoding?: string): Promise<void> {
  const [source] = sources;
  if (!source) return;
  if (sources.length > 1 || source.size > ONE_GAME_BYTES) return importAll(sources, encoding);
  const { games, total, failed, salvaged, errors, warnings, fen } = await post<ReadGames>(
    '/pgn/read',
    source,
    encoding,
  );
  if (fen) return analysePosition(requireFen(fen));
  const { view } = route.peek();
  const [game] = games;
  const faults = errors.map(({ line, message }) => `line ${line}: ${message}`);
  if (!game && failed <= 1) throw new Error(['This is neither a FEN nor a PGN', ...faults].join('; at '));
  if (!game || view === 'library' || total > 1 || failed > salvaged) return importAll(sources, encoding);

  analyseGame(gameFromJson(game), view === 'review' ? 'review' : 'analyse');
  const remarks = [...faults.map((fault) => `${fault}. The moves from there on are kept as a comment`), ...warnings];
  if (remarks.length > 0) reportError(remarks.join('; ') + '.');
}

/** The FEN of a position in any form that people paste, such as a board's address. */
export async function readPastedFen(text: string): Promise<string | undefined> {
  const { fen, games } = await post<ReadGames>('/pgn/read', new Blob([text]));
  return fen ?? games.find(({ nodes }) => nodes.length === 1)?.fen;
}

/** The server decodes and unpacks. Text that was typed or pasted is UTF-8, whatever the files are. */
function post<T>(path: string, source: Blob, encoding?: string): Promise<T> {
  return call<T>('POST', source instanceof File && encoding ? `${path}?${query({ encoding })}` : path, source);
}

async function importAll(sources: Blob[], encoding?: string): Promise<void> {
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
      done.push({ name, report: await post<ImportReport>('/import', source, encoding) });
    }
  } finally {
    imports.value = done;
    announceChange();
  }
}

function nameOf(source: Blob): string {
  return source instanceof File ? source.name : 'The text';
}
