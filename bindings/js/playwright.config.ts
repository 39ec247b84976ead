import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium chromium-browser google-chrome || true", {
    shell: "bash",
    encoding: "utf8",
  }).split("\n")[0];

/** WebGPU in software, so that it is tested on a machine without a GPU. */
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const launch = (...more: string[]) => ({
  launchOptions: {
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader", ...more],
  },
});

export default defineConfig({
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
  use: { viewport: { width: 1000, height: 560 }, screenshot: "only-on-failure" },
  projects: [
    { name: "node", testDir: "test/node" },
    { name: "webgl2", testDir: "test/browser", use: launch() },
    { name: "webgpu", testDir: "test/browser", grep: /@gpu/, use: launch(...WEBGPU) },
  ],
});
