// Where the picture is opened, how it is themed, and what its text may hold.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Viewer, browserSuite, draw, folded, run, save } from "./harness.js";

const STACKS = folded("main;a 30", "main;b;c 35", "main;b 35");
const [WHOLE, ZOOMED] = ["main100 / a30 b70 / c35", "main100 / b100 / c50"];
const page = (body) => pathToFileURL(save("page.html", `<!doctype html><meta charset="utf-8">${body}`)).href;
const pageColor = (viewer) => viewer.root.evaluate((root) => getComputedStyle(root).color);

const worksInside = (markup) => async (open) => {
    const { page: host } = await open(page(markup(draw(STACKS))));
    const viewer = new Viewer(host, host.frames()[1].locator(".viewer"));
    assert.equal(await viewer.shape(), WHOLE);
    const { x, y, width } = await viewer.root.locator(".box rect").nth(2).boundingBox();
    await host.mouse.click(x + width / 2, y + 8);
    assert.equal(await viewer.shape(), ZOOMED);
    const { scrollHeight, clientHeight } = await viewer
        .graph()
        .evaluate((graph) => ({ scrollHeight: graph.scrollHeight, clientHeight: graph.clientHeight }));
    assert.equal(scrollHeight, clientHeight);
    await viewer.press("Escape");
    assert.equal(await viewer.shape(), WHOLE);
};

browserSuite("the picture", {
    "works in an iframe": worksInside((url) => `<iframe src="${url}" width="900" height="500"></iframe>`),
    "works in an object of its own size": worksInside((url) => `<object data="${url}"></object>`),

    async "works twice inline, and leaves the page's address alone"(open) {
        const picture = run(STACKS);
        const { page: host } = await open(
            page(`<style>.tooltip { opacity: 0 } button { display: none }</style>${picture}${picture}`),
        );
        const [first, second] = [0, 1].map((i) => new Viewer(host, host.locator(".viewer").nth(i)));
        await second.hover("b");
        assert.ok(await second.root.locator(".tooltip").evaluate((tip) => tip.checkVisibility({ checkOpacity: true })));
        assert.ok(await first.button("Help").isVisible());
        await second.click("b");
        assert.deepEqual([await first.shape(), await second.shape(), await first.fragment()], [WHOLE, ZOOMED, ""]);
        await second.press("f", "Escape", "Escape", "r");
        assert.equal(await first.shape(), WHOLE);
        assert.match(await second.shape(), /^all100/);
        const [upper, lower] = [await first.root.boundingBox(), await second.root.boundingBox()];
        assert.equal(upper.y + upper.height, lower.y);
    },

    async "shows its graph in an iframe with no size"(open) {
        const { page: host } = await open(page(`<iframe src="${draw(STACKS)}"></iframe>`));
        const viewer = new Viewer(host, host.frames()[1].locator(".viewer"));
        const { x, y, width } = await viewer.root.locator(".box rect").last().boundingBox();
        await host.mouse.click(x + width / 2, y + 8);
        assert.equal(await viewer.shape(), `main100 / b100 / c100`);
    },

    async "follows the pointer under a transform, and lays out for its own width"(open) {
        const viewer = await open(page(`<div style="width: 640px; transform: scale(0.6)">${run(STACKS)}</div>`));
        await viewer.click("c");
        assert.equal(await viewer.shape(), "main100 / b100 / c100");
        const direction = await viewer.root
            .locator(".details")
            .evaluate((panel) => getComputedStyle(panel).flexDirection);
        assert.equal(direction, "column");
    },

    async "draws the cursor and matches at 3:1 or more, in light and dark"(open) {
        const luminance = (color) =>
            color.match(/\d+/g).reduce((sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * (part / 255) ** 2.2, 0.05);
        const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
        for (const colorScheme of ["light", "dark"]) {
            const viewer = await open(`${draw(STACKS)}#search=c`, { colorScheme });
            const strokeOf = (selector) =>
                viewer.root.locator(`.flame ${selector}`).evaluate((shape) => getComputedStyle(shape).stroke);
            // Any fill is then at 3:1 from one of the two.
            assert.ok(contrast(await strokeOf(".cursor"), await strokeOf(".halo")) >= 9);
            const { fill, stroke } = await viewer.root.locator(".match rect").evaluate((shape) => {
                const style = getComputedStyle(shape);
                return { fill: style.fill, stroke: style.stroke };
            });
            const behind = await strokeOf(".halo");
            assert.ok(Math.max(contrast(fill, behind), contrast(stroke, behind)) >= 3);
        }
    },

    async "keeps labels in their boxes where characters are wider than stated"(open) {
        const picture = run(folded(`${"wide".repeat(50)} 1`));
        const viewer = await open(page(`<style>text { letter-spacing: 1px }</style>${picture}`));
        const [box, label] = [
            await viewer.root.locator(".box rect").boundingBox(),
            await viewer.root.locator(".box text").boundingBox(),
        ];
        assert.ok(label.width > 0.9 * box.width && label.width < box.width);
    },

    async "has no controls with scripts blocked"(open) {
        const { page: blocked } = await open(draw(STACKS), { javaScriptEnabled: false });
        assert.deepEqual(await blocked.locator(".frames text").allTextContents(), ["main", "a", "b", "c"]);
        assert.equal(await blocked.locator("foreignObject, button, input").count(), 0);
    },

    async "follows the system's colour scheme, unless the user chose a background"(open) {
        const [darkInk, lightInk] = ["rgb(31, 35, 40)", "rgb(230, 232, 235)"];
        assert.equal(await pageColor(await open(draw(STACKS))), darkInk);
        assert.equal(await pageColor(await open(draw(STACKS), { colorScheme: "dark" })), lightInk);
        assert.equal(
            await pageColor(await open(draw("--bgcolors", "yellow", STACKS), { colorScheme: "dark" })),
            darkInk,
        );
        assert.equal(await pageColor(await open(draw("--bgcolors", "#101010", STACKS))), lightInk);
    },

    async "keeps markup in names and titles as text"(open) {
        const names = [
            "<script>alert(1)</script>",
            "<img src=x onerror=alert(1)>",
            "]]><x/>",
            "<!--<script>",
            "a&amp&b\"'",
            "__proto__",
        ];
        const title = "</script>]]>--></style><b>&";
        const picture = run(
            "--title",
            title,
            "--subtitle",
            title,
            "--nametype",
            title,
            "--countname",
            title,
            "--fonttype",
            title,
            folded(`${names.join(";")} 1`),
        );
        for (const url of [pathToFileURL(save("odd.svg", picture)).href, page(picture)]) {
            const viewer = await open(url);
            assert.deepEqual(await viewer.texts(".box"), names);
            assert.equal(await viewer.text("h1"), title);
            await viewer.click(names[1]);
            assert.equal(await viewer.text(".about strong"), names[1]);
            await viewer.press("f");
            assert.deepEqual((await viewer.texts(".rows .name")).sort(), names.toSorted());
            assert.deepEqual(
                [await viewer.page.locator("script").count(), await viewer.page.locator("img, x").count()],
                [2, 0],
            );
        }
    },

    async "honours --nameattr"(open) {
        const target = page("<p>the manual</p>");
        const attributes = save("attributes", `b\ttitle=The slow one\thref=${target}\tclass=mine\tid=slow\n`);
        const viewer = await open(draw("--nameattr", attributes, STACKS));
        assert.equal(await viewer.root.locator("a#slow.mine").getAttribute("href"), target);
        await viewer.hover("b");
        assert.equal(await viewer.text(".tooltip strong"), "The slow one");
        await viewer.click("b");
        assert.equal(await viewer.shape(), ZOOMED);
        await viewer.root.getByRole("link", { name: "Open link" }).click();
        await viewer.page.getByText("the manual").waitFor();
    },
});
