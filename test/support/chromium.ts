import { chromium } from 'playwright-core';
import { findProgram } from './programs';

export const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');

export const launchChromium = (...args) =>
  chromium.launch({
    executablePath,
    args: [
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      '--js-flags=--expose-gc',
      ...args,
    ],
  });

/** Runs a script in a page of its own, under a Content Security Policy if one is given. Returns its `window.result`. */
export async function inChromium(script, { policy }: { policy?: string } = {}) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const headers = policy ? { 'content-security-policy': policy } : {};
    // The browser itself answers these requests, so nothing is served.
    await page.route('http://localhost/', (route) =>
      route.fulfill({ headers, contentType: 'text/html', body: '<script src="/script.js"></script>' }),
    );
    await page.route('http://localhost/script.js', (route) =>
      route.fulfill({ contentType: 'text/javascript; charset=utf-8', body: script }),
    );
    const failure = new Promise((_, reject) => page.on('pageerror', reject));
    return await Promise.race([
      failure,
      page.goto('http://localhost/', { timeout: 0 }).then(() => page.evaluate(() => window.result)),
    ]);
  } finally {
    await browser.close();
  }
}

/** Collects a page's errors and warnings. The software renderer remarks on its own speed, which is nothing that the page does. */
export function complaintsOf(page, complaints = []) {
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type()) && !message.text().includes('GL Driver Message'))
      complaints.push(message.text());
  });
  return complaints;
}
