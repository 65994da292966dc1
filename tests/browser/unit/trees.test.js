// Each tree operation against a plain count over the list of stacks.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    CalleeBranch,
    ancestry,
    callersOf,
    followPath,
    pathOf,
    reversedRoot,
} from "../../../assets/viewer/data/branches.js";
import { layOutTree } from "../../../assets/viewer/scene/layout.js";
import { heaviestMatches } from "../../../assets/viewer/data/search.js";
import * as trees from "../../../assets/viewer/data/tree.js";
import { randomStacks } from "../random.js";

const FRAME_COUNT = 11;
const sum = (stacks) => stacks.reduce((total, [, cost]) => total + cost, 0);
const startsWith = (stack, path) => path.every((frame, i) => stack[i] === frame);
const marking = (...frames) => Uint8Array.from({ length: FRAME_COUNT }, (_, frame) => Number(frames.includes(frame)));

/** A tree with one chain per stack, which the branches must merge. Frame 0 is the root. */
function profileOf(seed) {
    const names = ["all"];
    const numberOf = (name) => (names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
    const stacks = randomStacks(seed, 150).map(([stack, cost]) => [stack.map(numberOf), cost]);
    const nodes = stacks.flatMap(([stack, cost]) =>
        stack.map((frame, i) => [i + 1, frame, i === stack.length - 1 ? cost : 0]),
    );
    const column = (index) => [0, ...nodes.map((node) => node[index])];
    const tree = trees.treeFromDepths(Int32Array.from(column(0)), Int32Array.from(column(1)));
    return { stacks, tree, costs: trees.withTotals(tree, Float64Array.from(column(2))) };
}

/** Checks every branch against the stacks that it should merge. */
function checkBranches(root, stacks, { tree, costs }, first = []) {
    const marked = marking(2, 5);
    const matches = trees.findMatches(tree, costs, marked);
    const branches = [root];
    for (const branch of branches) {
        const path = [...first, ...pathOf(branch)];
        const through = stacks.filter(([stack]) => startsWith(stack, path));
        const matching = through.filter(([stack]) =>
            stack.slice(Math.max(path.length - 1, 0)).some((frame) => marked[frame]),
        );
        assert.equal(branch.total(costs), sum(through));
        assert.equal(branch.matched(costs, matches), sum(matching));
        const next = new Set(through.flatMap(([stack]) => stack.slice(path.length, path.length + 1)));
        assert.deepEqual(
            branch.children().map((child) => child.frame),
            [...next].sort((a, b) => a - b),
        );
        assert.equal(followPath(root, pathOf(branch), costs), branch);
        branches.push(...branch.children());
    }
    return branches;
}

for (const seed of [1, 2, 3]) {
    const profile = profileOf(seed);
    const { stacks, tree, costs } = profile;
    const root = new CalleeBranch(tree, 0, [0], null);
    const through = (frame) => stacks.filter(([stack]) => stack.includes(frame));

    test(`stacks merge from the root and from the leaves (seed ${seed})`, () => {
        checkBranches(root, stacks, profile);
        const reversed = stacks.map(([stack, cost]) => [stack.toReversed(), cost]);
        checkBranches(reversedRoot(tree, [costs.own], FRAME_COUNT), reversed, profile);
    });

    test(`callers and callees split each stack at the outermost call (seed ${seed})`, () => {
        const callees = new CalleeBranch(tree, 1, trees.outermostNodes(tree, marking(1)), null);
        const above = through(1).map(([stack, cost]) => [stack.slice(stack.indexOf(1)), cost]);
        const below = through(1).map(([stack, cost]) => [stack.slice(0, stack.indexOf(1) + 1).reverse(), cost]);
        checkBranches(callees, above, profile, [1]);
        checkBranches(callersOf(callees, FRAME_COUNT), below, profile, [1]);
    });

    test(`a function's total counts a stack once (seed ${seed})`, () => {
        const { own, total } = trees.functionCosts(tree, costs, FRAME_COUNT, []);
        for (let frame = 1; frame < FRAME_COUNT; frame++) {
            assert.equal(total[frame], sum(through(frame)));
            assert.equal(own[frame], sum(stacks.filter(([stack]) => stack.at(-1) === frame)));
        }
        const fixed = trees.functionCosts(tree, costs, FRAME_COUNT, [[1, 1e9]]);
        assert.deepEqual([fixed.own[1], fixed.total[1]], [own[1] + 1e9, own[1] + 1e9]);
    });

    test(`dropping a frame drops its stacks (seed ${seed})`, () => {
        const kept = trees.withTotals(tree, trees.withoutStacksThrough(tree, costs.own, marking(3)));
        assert.equal(kept.total[0], sum(stacks) - sum(through(3)));
    });

    test(`matches come heaviest first, and add up (seed ${seed})`, () => {
        const marked = marking(4);
        const found = heaviestMatches(
            root,
            { costs, marked, matches: trees.findMatches(tree, costs, marked) },
            Infinity,
        );
        const totals = found.map((branch) => branch.total(costs));
        assert.deepEqual(
            totals,
            totals.toSorted((a, b) => b - a),
        );
        assert.equal(
            totals.reduce((a, b) => a + b),
            sum(through(4)),
        );
    });
}

test("a vanished subtree keeps its old width, and a shrunken one does not", () => {
    const tree = trees.treeFromDepths(Int32Array.of(0, 1, 2, 1), Int32Array.of(0, 1, 2, 3));
    const [before, after] = [
        [0, 5, 7, 9],
        [0, 2, 0, 1],
    ].map((own) => trees.withTotals(tree, Float64Array.from(own)));
    assert.deepEqual([...trees.diffWeights(tree, before, after, "total").total], [10, 9, 7, 1]);
});

test("reversed, a stack whose own cost vanished keeps it, though a callee stays", () => {
    const tree = trees.treeFromDepths(Int32Array.of(0, 1, 2), Int32Array.of(0, 1, 2));
    const [before, after] = [600, 0].map((own) => trees.withTotals(tree, Float64Array.of(0, own, 10)));
    assert.deepEqual([...trees.diffWeights(tree, before, after, "own").own], [0, 600, 10]);
});

test("a deep recursion is reversed only as far as it is looked at", () => {
    const depths = Int32Array.from({ length: 50_001 }, (_, i) => i);
    const tree = trees.treeFromDepths(
        depths,
        depths.map((depth) => Math.min(depth, 1)),
    );
    const weights = trees.withTotals(tree, Float64Array.from(tree.frame));
    const options = { weights, span: 50_000, width: 1000, narrowest: 0.5, showRoot: false, heaviestFirst: false };
    const layout = layOutTree(reversedRoot(tree, [weights.own], 2), options);
    assert.ok(layout.rows.length < 10);
    layout.deepen(51);
    assert.deepEqual(
        [layout.rows.length, layout.rows[50][0].width, ancestry(layout.rows[50][0].branch).length],
        [51, 999, 52],
    );
});
