import { expect, test } from './fixtures';

test('shows a deeper search from before a restart', async ({ tab, page, server }) => {
  await tab.open('#/analyse', { analysisSeconds: 1 });
  await expect(tab.button('Go deeper')).toBeVisible();
  const depth = await page.getByTestId('depth').innerText();
  await page.goto('about:blank');
  await server.kill();
  await server.start();
  await tab.open('#/analyse', { analysisSeconds: 0.001, changed: Date.now() });
  await expect(page.getByText('Remembered', { exact: true })).toBeVisible();
  await expect(page.getByTestId('depth')).toHaveText(depth);
});

test('grows a tree, bans its best move, and follows the board', async ({ tab, page }) => {
  await tab.open('#/analyse', { engineOn: false });
  await tab.paste('4k3/ppp5/8/3q4/8/8/PPP5/3RK3 w - - 0 1');
  await page.getByRole('tab', { name: 'Tree' }).click();
  const moves = page.getByRole('list', { name: 'Moves in the tree' }).getByRole('listitem');
  await tab.press('Grow');
  await expect(moves.first()).toContainText(/Rxd5.*\d positions?/);
  await expect(moves.nth(1)).toBeVisible();
  await tab.press('Stop');
  await expect(tab.button('Grow')).toBeVisible();

  await tab.press('Ban Rxd5');
  await expect(moves.first()).toContainText('−');
  await page.getByRole('group', { name: 'Banned moves' }).getByRole('button').click();
  await moves
    .first()
    .getByRole('button', { name: /^1\.\s*Rxd5$/ })
    .click();
  await expect(tab.moves).toHaveText(['Rxd5']);
  await expect(moves.first()).toContainText('1…');
});
