import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import process from 'node:process';
import { defineConfig } from '@playwright/test';

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM || candidates.find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

/** Playwright drives an ordinary Firefox by WebDriver BiDi. */
function chooseBrowser() {
  const firefox = process.env.FIREFOX;
  if (firefox) return { browserName: 'firefox', channel: 'moz-firefox', launchOptions: { executablePath: firefox } };
  return { launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] } };
}

export default defineConfig({
  testDir: 'tests',
  workers: 1,
  // Generous, because they only end a test that has hung. None measures speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    contextOptions: { reducedMotion: 'reduce' },
    ...chooseBrowser(),
  },
});
