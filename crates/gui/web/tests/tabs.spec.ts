import { expect, Tab, test } from './fixtures';

const ENDLESS = { book: false, moveSeconds: 3600, moveDepth: 100, threads: 1 };

test('a second tab takes the game over when the first closes', async ({ tab, page, server, context }) => {
  await tab.open('', ENDLESS);
  await tab.type('e4');
  await tab.saved();
  const second = new Tab(await context.newPage(), server);
  await second.open('#/play/1', ENDLESS);
  await second.press('Move now');
  await expect(tab.moves).toHaveCount(2);

  await tab.type('a3');
  await expect(second.moves).toHaveCount(3);
  await expect(page.getByText(/^Depth \d/)).toBeVisible();
  await expect(second.page.getByText(/^Depth \d/)).toBeHidden();
  await page.close();
  await expect(second.page.getByText(/^Depth \d/)).toBeVisible();
});

test('a flag falls in a tab that was only watching', async ({ tab, page, server, context }) => {
  await context.clock.install();
  await tab.open('', { useClock: true });
  await tab.type('e4');
  await expect(tab.moves).toHaveCount(2);
  await tab.saved();
  const second = new Tab(await context.newPage(), server);
  await second.open('#/play/1', { useClock: true });
  await tab.type('a3');
  await expect(second.moves).toHaveCount(4);
  await page.close();
  await context.clock.fastForward('06:00');
  await expect(second.state).toContainText('White ran out of time');
});

test('the engine’s switch and settings belong to their tab', async ({ tab, page, server, context }) => {
  await tab.open('#/analyse');
  const second = new Tab(await context.newPage(), server);
  await second.open('#/analyse');
  await second.page.getByRole('switch').uncheck();
  await second.press('Dark theme');
  await expect(tab.button('Light theme')).toBeVisible();
  await expect(page.getByRole('switch')).toBeChecked();
  await expect.poll(async () => (await server.api('GET', '/preferences')).engineOn).toBe(false);
});

test('a game that is deleted in another tab stays deleted until it is put back', async ({
  tab,
  page,
  server,
  context,
}) => {
  await tab.open('', ENDLESS);
  await tab.type('e4');
  await tab.saved();
  const second = new Tab(await context.newPage(), server);
  await second.open('#/library', ENDLESS);
  await second.page.getByLabel('Select You – Plumb').check();
  await second.press('Delete 1');
  await second.submit('Delete');
  await expect(page.getByText('This game has been deleted')).toBeVisible();
  expect((await server.api('GET', '/games')).total).toBe(0);

  await tab.press('Put it back');
  await tab.saved();
  expect(await server.movetext(2)).toBe('1. e4 *');
});

test('the start page finds an unfinished game behind a finished one', async ({ tab, page, server }) => {
  await tab.open();
  await tab.type('a3');
  await expect(tab.moves).toHaveCount(2);
  await tab.playFrom('7k/8/8/6Q1/8/8/8/K7 w - - 0 1');
  await tab.type('Qg6');
  await expect(tab.state).toContainText('Stalemate');
  await tab.saved();
  await page.goto('about:blank');
  await page.goto(server.url);
  await expect(tab.moves).toHaveText(['a3', /./]);
});
