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
