// Esc and Back are one history.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, sample } from "./harness.js";
import { randomBelow } from "./random.js";

const DEPTH = 8;
const path = (depth) => Array.from({ length: depth + 1 }, (_, i) => `f${i}`).join(";");
const STAIRS = draw(folded(...Array.from({ length: DEPTH + 1 }, (_, depth) => `${path(depth)} 1`)));
const back = (viewer) => viewer.page.evaluate(() => history.back());

async function expectDepth(viewer, depth) {
    await viewer.until(() => viewer.page.evaluate(() => history.state.trail.length), depth);
    assert.equal(await viewer.root.locator(".box.ancestor").count(), depth);
}

browserSuite("the history", {
    async "goes out one level for Esc or Back, in any mix"(open) {
        const viewer = await open(STAIRS);
        const below = randomBelow(7);
        for (let move = 0, depth = 0; move < 30; move++) {
            if (depth === 0 || (depth < DEPTH && below(2))) await viewer.click(`f${++depth}`);
            else {
                await (below(2) ? viewer.press("Escape") : back(viewer));
                depth--;
            }
            await expectDepth(viewer, depth);
        }
    },

    async "keeps up with quick keys, goes forward again, and outlasts a reload"(open) {
        const viewer = await open(STAIRS);
        for (const name of ["f1", "f2", "f3"]) await viewer.click(name);
        await viewer.press("Escape", "Escape");
        await expectDepth(viewer, 1);
        await viewer.page.evaluate(() => history.forward());
        await expectDepth(viewer, 2);
        await viewer.page.reload();
        await viewer.press("Escape");
        await expectDepth(viewer, 1);
    },

    async "keeps the metric and the search on Back"(open) {
        const viewer = await open(draw(sample("logstats.prof")));
        await viewer.press("r", "2", "/", "g", "o");
        await back(viewer);
        await viewer.until(viewer.fragment, "#metric=alloc&search=go");
    },

    async "zooms once for a double click"(open) {
        const viewer = await open(draw(folded("m;a;x 10", "m;b;y 10", "m;c 5")));
        await viewer.hover("y");
        await viewer.page.mouse.down();
        await viewer.page.mouse.up();
        await viewer.hover("b");
        await viewer.page.mouse.down({ clickCount: 2 });
        await viewer.page.mouse.up({ clickCount: 2 });
        assert.equal(await viewer.text(".about strong"), "b");
        assert.equal(await viewer.root.locator(".box.ancestor").count(), 2);
    },

    async "describes no frame that Esc has left off screen"(open) {
        const viewer = await open(`${draw(folded(`${path(200)} 1`, "other 99"))}#search=f200`);
        await viewer.press("n");
        assert.equal(await viewer.text(".about strong"), "f200");
        await viewer.press("Escape");
        assert.match(await viewer.text(".about"), /^The whole profile/);
    },
});
