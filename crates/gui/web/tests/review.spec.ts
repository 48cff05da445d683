import { expect, test } from './fixtures';

const SCHOLAR = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0';

test('reviews a game, and exports it with the notes', async ({ tab, page }) => {
  await tab.open('#/review', { engineOn: false });
  await tab.paste(SCHOLAR);
  await tab.press('Review this game');
  const black = page.getByRole('group', { name: "Black's accuracy" });
  await expect(black).toContainText(/Bob\d+%/);
  await black.getByRole('button', { name: '1 blunder' }).click();
  await expect(tab.button('3… knight f6 blunder')).toHaveAttribute('aria-current', 'true');

  await page.getByRole('slider', { name: 'Evaluation graph' }).click({ position: { x: 2, y: 40 } });
  await expect(tab.button('First move')).toBeDisabled();

  const pgn = await tab.download(() => tab.press('Export annotated PGN'));
  expect(pgn).toMatch(/Nf6 \$4\s+\{[^}]*\[%eval #1\] Blunder\. 3\.\.\. Nf6\?\? allows mate in 1[^}]*\}\s+\(3\.\.\./);

  await expect(page.locator('.verdict.blunder')).toContainText('allows mate in 1: 4. Qxf7#.');
  await page.locator('.verdict.blunder').getByRole('button', { name: 'Show why' }).click();
  await expect(tab.board).toHaveAttribute('data-fen', /^r1bqkb1r\/pppp1Qpp/);

  await page.locator('.verdict.blunder').getByRole('button').first().click();
  await expect(page.getByRole('group', { name: 'Variation' })).toBeVisible();
  await tab.saved();
  await page.reload();
  await expect(black).toContainText('1 blunder');
});

test('retries the mistakes', async ({ tab, page }) => {
  await tab.open('#/review', { engineOn: false });
  await tab.paste('[FEN "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"]\n\n3... Nf6 4. Qxf7# 1-0');
  await tab.press('Review this game');
  await tab.press('Retry my mistakes');
  await expect(page.getByText('Find a better move for Black.')).toBeVisible();
  await tab.click('g8', 'f6');
  await expect(page.getByRole('status')).toContainText('the move from the game');
  await tab.click('a7', 'a6');
  await expect(page.getByRole('status')).toContainText('not good enough. Try another. The answer would be 4. Qxf7#');
  await tab.click('g7', 'g6');
  await expect(page.getByRole('status')).toContainText('Well done');
  await page.locator('.move-line button').first().click();
  await page.reload();
  await expect(page.getByRole('status')).toContainText('Well done');
  await tab.press('Next');
  await expect(page.getByRole('status')).toHaveText('That was all. You solved 1 of 1.');
});

test('cancels a review', async ({ tab, page, server }) => {
  await server.api(
    'POST',
    '/import',
    `${'Nf3 Nf6 Ng1 Ng8 '.repeat(2)} a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 *`,
  );
  await tab.open('#/review/1', { engineOn: false, reviewNodes: 5_000_000 });
  await tab.press('Review this game');
  await expect(page.getByRole('progressbar', { name: 'Review' })).toBeVisible();
  await tab.press('Cancel review');
  await expect(tab.button('Review this game')).toBeVisible();
  expect((await server.api('GET', '/games/1')).review).toBeNull();
});

test('a finished game keeps its length when play goes on from its end', async ({ tab, page, server }) => {
  await server.api('POST', '/import', '1. e4 e5 1-0');
  await tab.open('#/review/1', { engineOn: false });
  await page.keyboard.press('End');
  await tab.type('Nf3', 'Nc6');
  await tab.saved();
  expect(await server.movetext()).toBe('1. e4 e5 (1... e5 2. Nf3 Nc6) 1-0');
});

test('finds a habit across games, and brings a failed exercise back', async ({ tab, page, server }) => {
  const game = (round: number) => `[White "Ann"] [Black "Bob ${round}"] 1. e4 e5 2. Nf3 Qh4 3. d3 Qe7 0-1\n\n`;
  for (const round of [1, 2, 3, 4, 5]) await server.api('POST', '/import', game(round));
  await tab.open('#/review/1', { engineOn: false, reviewNodes: 2000 });
  for (const id of [1, 2, 3, 4, 5]) {
    await page.goto(`${server.url}/#/review/${id}`);
    await tab.press('Review this game');
    await expect(tab.button('Review again')).toBeVisible();
  }
  await page.getByRole('link', { name: 'Insights' }).click();
  const findings = page.getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText('Missing a piece that could be taken: 5 times in 5 games');
  await findings.getByRole('link').first().click();
  await expect(tab.button(/^3\. d3/)).toHaveAttribute('aria-current', 'true');

  await page.goBack();
  await tab.press('Train');
  await tab.press('Show the solution');
  await tab.press('Next');
  await expect(page.getByText('2 of 2')).toBeVisible();
  await tab.type('Nxh4');
  await tab.press('Next');
  await expect(page.getByRole('status')).toHaveText('That was all. You solved 0 of 1 at once.');
  await expect.poll(async () => (await server.api('GET', '/exercises?player=Ann')).due).toBe(0);
});
