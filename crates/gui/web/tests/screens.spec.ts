import { expect, test } from './fixtures';

const SCREENS = [
  [320, 568],
  [390, 664],
  [568, 320],
  [844, 390],
];
const CONTROLS = { play: ['Take back', 'Resign'], analyse: ['Comment', 'Redo'], review: [] };

for (const [width, height] of SCREENS) {
  test(`the board and its controls fit ${width} by ${height} pixels`, async ({ tab, page }) => {
    await page.setViewportSize({ width, height });
    await tab.open('', { useClock: true, engineOn: false });
    await tab.click('e2', 'e4');
    await expect(tab.moves).toHaveCount(2);
    const overflow = () =>
      page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
    for (const [view, buttons] of Object.entries(CONTROLS)) {
      await page.getByRole('link', { name: new RegExp(`^${view}$`, 'i') }).click();
      await expect(page.locator(`.stage-${view}`)).toBeVisible();
      const parts = [tab.board, ...['First move', 'Flip the board', ...buttons].map((name) => tab.button(name))];
      for (const part of [...parts, ...(await page.getByRole('timer').all())])
        await expect(part, view).toBeInViewport({ ratio: 0.99 });
      expect(await overflow(), view).toBe(0);
    }
    await page.getByRole('link', { name: 'Library', exact: true }).click();
    await expect(page.getByRole('table')).toBeVisible();
    expect(await overflow()).toBe(0);
  });
}
