// Firefox without a window, driven by Marionette: WebDriver's commands, as JSON after its length.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { eventually, start } from "./processes.js";

const PREFERENCES = {
    "marionette.port": 0,
    "app.normandy.enabled": false,
    "app.update.disabledForTesting": true,
    "browser.newtabpage.enabled": false,
    "browser.region.network.url": "",
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "datareporting.usage.uploadEnabled": false,
    "extensions.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": false,
};

/** With the first, Firefox refuses to connect to any other machine. */
const ENVIRONMENT = { MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1", MOZ_CRASHREPORTER_DISABLE: "1" };

async function* readMessages(socket) {
    let bytes = Buffer.alloc(0);
    for await (const chunk of socket) {
        bytes = Buffer.concat([bytes, chunk]);
        for (let colon; (colon = bytes.indexOf(":")) > 0;) {
            const end = colon + 1 + Number(bytes.subarray(0, colon));
            if (bytes.length < end) break;
            yield JSON.parse(bytes.subarray(colon + 1, end));
            bytes = bytes.subarray(end);
        }
    }
}

async function openMarionette(profile) {
    const socket = connect(Number(readFileSync(join(profile, "MarionetteActivePort"), "utf8")), "127.0.0.1");
    await once(socket, "connect");
    const messages = readMessages(socket);
    await messages.next(); // a greeting
    let count = 0;
    return async (command, parameters) => {
        const message = JSON.stringify([0, ++count, `WebDriver:${command}`, parameters]);
        socket.write(`${Buffer.byteLength(message)}:${message}`);
        const [, , error, result] = (await messages.next()).value;
        if (error) throw new Error(`${command}: ${error.message}`);
        return result?.value;
    };
}

/** @param {(stop: () => Promise<void>) => void} defer */
export async function launchFirefox(home, defer) {
    const lines = Object.entries(PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    writeFileSync(join(home, "user.js"), lines.join(""));
    defer(start("firefox-esr", ["--headless", "--marionette", "--profile", home], home, ENVIRONMENT).stop);
    const send = await eventually(() => openMarionette(home));
    await send("NewSession", {});
    return {
        resize: (width, height) => send("SetWindowRect", { width, height }),
        open: (url) => send("Navigate", { url }),
        execute: (script, args) => send("ExecuteScript", { script, args }),
        perform: (actions) => send("PerformActions", { actions }),
        screenshot: () => send("TakeScreenshot", { full: false }),
    };
}
