import { analyseGame, analysePosition } from '../analyse/newAnalysis';
import { call, query } from '../api/http';
import type { ImportReport, ReadGames } from '../api/types';
import { gameFromJson } from '../chess/game';
import { requireFen } from '../chess/position';
import { announceChange } from '../store/changes';
import { notify, reportError } from '../ui/notices';
import { addressOf, route, show, type View } from '../ui/route';
import { startImports } from './jobs';

/** Beyond this, a text is taken for a collection without a look at it. */
const ONE_GAME_BYTES = 1 << 20;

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

  if (game.nodes.length === 1) analyseGame(gameFromJson(game));
  else await importAndOpen(source, encoding, view === 'review' ? 'review' : 'analyse');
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

/** The library's own copy is opened, if it has the game. */
async function importAndOpen(source: Blob, encoding: string | undefined, view: View): Promise<void> {
  const { first_game: id, duplicates } = await post<ImportReport>('/import', source, encoding);
  if (id === null) return;
  announceChange({ id });
  location.hash = addressOf(view, id);
  if (duplicates > 0) notify('This game was in your library already.');
}

/** It does not wait for the upload, which the library shows. */
function importAll(sources: Blob[], encoding?: string): void {
  show('library');
  void startImports(
    sources.map((body) => (body instanceof File ? { body, name: body.name, encoding } : { body, name: 'The text' })),
  );
}
