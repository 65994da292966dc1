// What both engines need in order to start and stop: a home of their own, and child processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Starts a program that keeps all of its files under `home`. `stop` ends it and waits. */
export function start(command, args, home, env = {}) {
    const child = spawn(command, args, {
        env: { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, LANG: "C.UTF-8", ...env },
        stdio: ["ignore", "pipe", "ignore"],
    });
    const ended = once(child, "exit");
    return {
        output: child.stdout,
        async stop() {
            child.kill();
            await ended;
            child.stdout.destroy();
        },
    };
}

/** Repeats an attempt until it does not throw, for up to half a minute. */
export async function eventually(attempt) {
    const deadline = Date.now() + 30_000;
    for (;;) {
        try {
            return await attempt();
        } catch (error) {
            if (Date.now() > deadline) throw error;
            await sleep(50);
        }
    }
}
