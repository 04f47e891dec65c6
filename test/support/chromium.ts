import { chromium } from 'playwright-core';
import { findProgram } from './programs';

export const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');

export const launchChromium = () =>
  chromium.launch({
    executablePath,
    args: ['--enable-unsafe-swiftshader', '--disable-background-networking'],
  });
