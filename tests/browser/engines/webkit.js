// WebKitGTK, which is Safari's engine, on a screen in memory and driven by WebDriver. Its small
// browser has no updates or telemetry.
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually, start } from "./processes.js";

async function freePort() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

async function request(method, url, body) {
    const response = await fetch(url, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(120_000) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${url}: ${value.error}: ${value.message}`);
    return value;
}

/** @param {(stop: () => Promise<void>) => void} defer */
export async function launchWebKit(home, defer) {
    const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"], home);
    defer(screen.stop);
    const display = `:${Number(await once(screen.output, "data"))}`;
    const port = await freePort();
    const environment = { DISPLAY: display, NO_AT_BRIDGE: "1" };
    defer(start("WebKitWebDriver", [`--port=${port}`], home, environment).stop);
    const driver = `http://127.0.0.1:${port}`;
    await eventually(() => request("GET", `${driver}/status`));
    const { sessionId } = await request("POST", `${driver}/session`, { capabilities: {} });
    const session = `${driver}/session/${sessionId}`;
    defer(() => request("DELETE", session));
    return {
        resize: (width, height) => request("POST", `${session}/window/rect`, { width, height }),
        open: (url) => request("POST", `${session}/url`, { url }),
        execute: (script, args) => request("POST", `${session}/execute/sync`, { script, args }),
        perform: (actions) => request("POST", `${session}/actions`, { actions }),
        screenshot: () => request("GET", `${session}/screenshot`),
    };
}
