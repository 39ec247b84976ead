// Takes the pictures of docs/playground.md from the built playground.

import { chromium } from "@playwright/test";
import { preview } from "vite";

const root = `${import.meta.dirname}/..`;
const server = await preview({
  root: `${root}/playground`,
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const page = await browser.newPage({
  viewport: { width: 1200, height: 600 },
  reducedMotion: "reduce",
});
/** @param {string} name */
const shoot = (name) =>
  page.screenshot({ path: `${root}/../../docs/pictures/${name}.jpg`, quality: 85 });

await page.goto(server.resolvedUrls?.local[0] ?? "");
await page.locator("body[data-ready]").waitFor();
await shoot("playground");
await page.locator("#example").selectOption("temple");
await page.getByRole("radio", { name: "Methods" }).check();
await page.locator("#progress").fill("0.6");
await page.waitForTimeout(5000);
await shoot("playground-methods");
await Promise.all([browser.close(), server.close()]);
