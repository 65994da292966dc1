// Starts the Chromium on PATH, for the tests and the benchmark.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launchChromium() {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    return chromium.launch({
        executablePath,
        args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
        // Scroll bars take room in a real window, so they do here.
        ignoreDefaultArgs: ["--hide-scrollbars"],
    });
}
