import { expect, test } from './fixtures';

test('undoes a deletion after a later move, and the review returns with its line', async ({ tab, page, server }) => {
  await server.api('POST', '/import', '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *');
  await tab.open('#/review/1');
  await tab.press('Review this game');
  const black = page.getByRole('group', { name: "Black's accuracy" });
  await expect(black).toContainText('1 blunder');
  const whole = await server.movetext();

  await tab.press('1… e5');
  await page.keyboard.press('Delete');
  await expect(black).toBeHidden();
  await expect(page.getByRole('list', { name: 'Best lines' }).getByRole('listitem').first()).toBeVisible();
  await page.keyboard.press('Space');
  await expect(tab.moves).toHaveCount(2);
  await tab.saved();
  await page.reload();
  await tab.press('Undo');
  await tab.press('Undo');
  await expect(black).toContainText('1 blunder');
  expect(await server.movetext()).toBe(whole);

  await page.keyboard.press('End');
  await tab.type('Qxf7');
  await tab.saved();
  await expect(page.getByText('The review ends at 3… Nf6.')).toBeVisible();
  await expect(black).toContainText('1 blunder');
});

test('an undo keeps what a program has since added, and copes with a reworded comment', async ({
  tab,
  page,
  server,
}) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.type('e4');
  await tab.comment('a {brace} \t and\n  spaces');
  await tab.saved();
  await page.reload();
  await tab.press('Undo');
  await tab.type('e5');
  await tab.saved();
  const { revision, game, state } = await server.api('GET', '/games/1');
  game.nodes.push({ parent: 0, uci: 'd2d4' });
  await server.api('PUT', '/games/1', { revision, game, state });
  await page.reload();
  await tab.press('Undo');
  await expect.poll(() => server.movetext()).toBe('1. e4 (1. d4) *');
});

test('comments at a variation’s brackets stay in place, and can be edited', async ({ tab, page, server }) => {
  await server.api('POST', '/import', '1. e4 e5 (1... c5) {but} (1... e6) {back} 2. Nf3 *');
  await tab.open('#/analyse/1', { engineOn: false });
  const expectGame = (text: string) => expect.poll(() => server.movetext()).toBe(text);
  await tab.press('1… e6');
  await tab.press('Promote');
  await expectGame('1. e4 e6 (1... e5 2. Nf3) {but} (1... c5) {back} *');
  await tab.press('Undo');
  await tab.press('Delete');
  await expectGame('1. e4 e5 (1... c5) {but} {back} 2. Nf3 *');

  await tab.press('1… c5');
  await tab.press('Comment');
  await page.getByLabel('Before the variation').fill('or');
  await expect(page.getByLabel('After the variation')).toHaveValue('but back');
  await page.getByLabel('After the variation').fill('now');
  await expectGame('1. e4 e5 ({or} 1... c5) {now} 2. Nf3 *');
  await tab.press('Delete');
  await expectGame('1. e4 e5 {now} 2. Nf3 *');
});

test('shows every glyph, and commands that it does not know', async ({ tab, page, server }) => {
  await server.api('POST', '/import', '1. e4 $146 {[%clk 0:01:00] [%plan take the centre]} e5 $1 $36 2. Nf3 $200 *');
  await tab.open('#/analyse/1', { engineOn: false });
  await expect(tab.moves).toHaveText(['e4 N', 'e5! ↑', 'Nf3 $200']);
  await expect(page.locator('.comment')).toHaveText('[%plan take the centre]');
});

test('a right-click with a piece selected draws nothing', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.click('e2');
  await expect(page.locator('square.selected:visible')).toHaveCount(1);
  await tab.drag('d4', 'd5', 'right');
  await expect(page.locator('square.selected:visible')).toHaveCount(0);
  await expect(tab.button('Undo')).toBeDisabled();
});

test('the editor’s board follows an EPD line', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.press('Set up');
  await tab.dialog.getByLabel('FEN').fill('4k3/8/8/8/8/8/8/4K2R b K - bm Kd7; id "a b"; fmvn 30;');
  await expect(page.getByLabel('The position being set up').locator('cg-board piece:visible')).toHaveCount(3);
  await tab.submit('Analyse');
  await expect(tab.board).toHaveAttribute('data-fen', '4k3/8/8/8/8/8/8/4K2R b K - 0 30');
});
