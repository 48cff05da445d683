import { gzipSync } from 'node:zlib';
import { expect, test } from './fixtures';

const GAMES = `[Event "Riga"]\n[White "Tal"]\n[Black "Müller"]\n\n1. e4 c5 {sharp} (1... e5) 1-0

[Variant "Atomic"]\n\n1. e4 e5 *

[Event "Moscow"]\n[White "Petrosian"]\n[Black "Tal"]\n\n1. d4 f5 0-1

[Event "Moscow"]\n[White "Smyslov"]\n[Black "Keres"]\n\n1. c4 e5 1/2-1/2\n`;

test('imports, searches, reviews in a batch, exports and deletes', async ({ tab, page }) => {
  await tab.open('#/library');
  await tab.press('Import');
  await tab.dialog
    .getByLabel('Or files')
    .setInputFiles({ name: 'old.pgn', mimeType: '', buffer: Buffer.from(GAMES, 'latin1') });
  await tab.submit('Load');
  await expect(page.getByRole('status', { name: 'Import' })).toContainText(
    /imported 3 games.*Game 2, line 7: the variant 'Atomic'.*Game 1, line 3: .*windows-1252/,
  );

  const players = page.getByRole('table').getByRole('link');
  await page.getByLabel('Opening or ECO').fill('sicilian');
  await expect(players).toHaveText(['Tal – Müller']);
  await page.getByLabel('Opening or ECO').clear();
  await page.getByLabel('Event').fill('moscow');
  await expect(players).toHaveText(['Smyslov – Keres', 'Petrosian – Tal']);
  await page.getByLabel('Event').clear();
  await page.getByLabel('Player').fill('tal');
  await expect(players).toHaveText(['Petrosian – Tal', 'Tal – Müller']);

  await tab.press('Review all');
  await tab.submit('Start');
  await expect(page.getByRole('cell', { name: /% · \d+%/ })).toHaveCount(2);

  await tab.press('Export all');
  await tab.dialog.getByLabel("With the reviews' notes").uncheck();
  const pgn = await tab.download(() => tab.submit('Download PGN'));
  expect(pgn).toMatch(/Müller[^]*1\. e4 c5 \{sharp\} \(1\.\.\. e5\) 1-0[^]*Petrosian/);
  expect(pgn).not.toContain('Keres');

  await page.getByLabel('Select Petrosian – Tal').check();
  await tab.press('Delete 1');
  await tab.submit('Delete');
  await expect(players).toHaveText(['Tal – Müller']);
});

test('markup in names and comments stays text', async ({ tab, page }) => {
  const name = '<img src=x onerror=alert(1)>';
  const comment = '<script>alert(2)</script><b>bold</b> &amp;';
  await tab.open('#/library', { engineOn: false });
  const dataTransfer = await page.evaluateHandle((pgn) => {
    const data = new DataTransfer();
    data.items.add(new File([pgn], '<b>file.pgn'));
    return data;
  }, `[Event "<b>Open</b>"]\n[White "${name}"]\n[Black "Bob"]\n\n1. e4 {${comment}} e5 *`);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  const markup = page.locator('main :is(img, script, b)');

  await expect(page.getByRole('cell', { name: '<b>Open</b>' })).toBeVisible();
  await expect(markup).toHaveCount(0);
  await page.getByRole('link', { name: `${name} – Bob` }).click();
  await expect(page.getByRole('heading', { name: `${name} – Bob` })).toBeVisible();
  await expect(page.locator('.comment')).toHaveText(comment);
  await expect(page).toHaveTitle(`${name} – Bob · Plumb`);
  await expect(markup).toHaveCount(0);
});

test('names the fault in a bad PGN or FEN', async ({ tab }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.press('Load');
  for (const [text, fault] of [
    ['\n1. Ke3', /line 2: illegal move Ke3/],
    ['8/8/8/8/8/8/8/K7 w', /king/],
  ] as const) {
    await tab.dialog.getByLabel('FEN or PGN').fill(text);
    await tab.submit('Load');
    await expect(tab.dialog.getByRole('alert')).toHaveText(fault);
  }
});

test('reads as the command line does, and shows what was in doubt', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.press('Load');
  const packed = gzipSync(Buffer.from('1. Pf3 {[%cal Ge2e4,\nRd2d4] \xE9} d5 2. Ke3 *', 'latin1'));
  await tab.dialog.getByLabel('Or files').setInputFiles({ name: 'a.pgn.gz', mimeType: '', buffer: packed });
  await tab.dialog.getByLabel('Encoding').selectOption('windows-1251');
  await tab.submit('Load');
  await expect(page.getByRole('alert')).toHaveText(/illegal move Ke3.*read as Dutch/);
  await expect(page.locator('.comment')).toHaveText(['й', '2. Ke3']);

  await tab.press('Load');
  await tab.dialog.getByLabel('FEN or PGN').fill('https://lichess.org/analysis/4k3/8/8/8/8/8/4P3/4K3_w_-_-_0_1');
  await tab.submit('Load');
  await expect(page.locator('cg-board piece:not(.fading)')).toHaveCount(3);
});

test('the drop zone stays while a drag crosses the page, and goes when it leaves', async ({ tab, page }) => {
  await tab.open('#/library');
  const [main, header, zone] = [
    page.getByRole('main'),
    page.getByRole('banner'),
    page.getByText('Drop a PGN or a FEN'),
  ];
  // As in WebKit, no event has a `relatedTarget`.
  await header.dispatchEvent('dragenter');
  await header.dispatchEvent('dragover');
  await main.dispatchEvent('dragenter');
  await header.dispatchEvent('dragleave');
  await expect(zone).toBeVisible();
  await main.dispatchEvent('dragleave');
  await expect(zone).toBeHidden();
});

test('the theme is remembered', async ({ tab, page }) => {
  await tab.open('#/library');
  await tab.press('Dark theme');
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(22, 21, 18)');
});

const MANY = Array.from(
  { length: 60 },
  (_, n) =>
    `[White "P${100 + n}"]\n[Black "${n % 2 ? 'Tal' : 'Keres'}"]\n[Date "${1900 + n}.01.01"]\n\n1. e4 ${n % 2 ? 'c5' : 'e5'} 2. Nf3 1-0`,
).join('\n\n');

test('ticks survive paging and sorting, and delete takes a whole search', async ({ tab, page, server }) => {
  await server.api('POST', '/import', MANY);
  await tab.open('#/library');
  const heading = page.getByRole('heading', { name: /^Library/ });
  await page.getByLabel('Select P159 – Tal').check();
  await tab.press('Next page');
  await page.getByLabel('Select P101 – Tal').check();
  await page.getByTitle('Sort by white').click();
  await expect(page.getByRole('table').getByRole('link').first()).toHaveText('P100 – Keres');
  await tab.press('Delete 2');
  await tab.submit('Delete');
  await expect(heading).toHaveText(/58 games/);

  await page.getByLabel('Player').fill('keres');
  await page.getByLabel('From date').fill('1910');
  await page.getByLabel('From date').press('Enter');
  await expect(heading).toHaveText(/25 games found/);
  await tab.press('Delete all');
  await tab.submit('Delete');
  await expect(heading).toHaveText(/ 0 games found/);
  await tab.press('Clear');
  await expect(heading).toHaveText(/33 games/);
  await expect(page.getByLabel('From date')).toHaveValue('');

  await server.kill();
  await expect(heading).toHaveText('Library');
});

test("the explorer lists one player's games, which open at its position", async ({ tab, page, server }) => {
  await server.api('POST', '/import', MANY);
  await tab.open('#/analyse', { engineOn: false });
  const fen = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1';
  await tab.paste(fen);
  await page.reload();
  await expect(tab.board).toHaveAttribute('data-fen', fen);
  await page.getByRole('tab', { name: 'Openings' }).click();
  const library = page.getByRole('region', { name: 'Your library' });
  await expect(library.getByRole('heading')).toHaveText(/60 games/);
  await library.getByLabel('Player').fill('tal');
  await library.getByLabel('Colour').selectOption('black');
  await expect(library.locator('strong')).toHaveText(['c5']);
  await tab.press('List all these games');
  await expect(page.getByRole('heading', { name: /^Library/ })).toHaveText(/30 games found/);
  await page.getByRole('link', { name: 'P101 – Tal' }).click();
  await expect(tab.board).toHaveAttribute('data-fen', fen);
  expect((await server.api('GET', '/status')).games).toBe(60);
});

test('a game that is given twice is stored once', async ({ tab, page, server }) => {
  await tab.open('#/review', { engineOn: false });
  await tab.paste('[White "Tal"] 1. e4 e5 *');
  await tab.paste('[White "Keres"] 1. d4 d5 *');
  await tab.paste('[White "Tal"] 1. e4 {new} e5 *');
  await expect(page.locator('.comment')).toHaveText('new');
  expect((await server.api('GET', '/status')).games).toBe(2);
});

test('a batch review outlives a reload and the server, until it is cancelled', async ({ tab, page, server }) => {
  await server.api('POST', '/import', MANY);
  await tab.open('#/library', { reviewNodes: 1_000_000 });
  await tab.press('Review all');
  await tab.submit('Start');
  const job = page.getByRole('status', { name: 'Batch review' });
  await expect(job).toContainText(/so far reviewed \d+ of 60 games/);
  await server.kill();
  await server.start();
  await page.reload();
  await tab.press('Cancel review');
  await expect(job).toContainText(/cancelled; reviewed \d+ of 60 games/);
});
