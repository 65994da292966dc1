// Seeded random profiles.

const NAMES = [
    "main",
    "Data.Map.Strict.insertWith",
    "Text.Parser.many.go.\\.\\",
    "Main.f.(...).g",
    "std::vector::push_back",
    "GHC.Base..",
    "名前.関数の名前",
    "lib.so.6",
    "f (a.b)",
    "Mod.é😀.run [src/Mod.hs:1:1-9]",
];

/** Gives a function that draws whole numbers under a limit. */
export const randomBelow = (seed) => (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** Short stacks over few names, so that they share prefixes and recurse. */
export function randomStacks(seed, count) {
    const below = randomBelow(seed);
    const stack = () => Array.from({ length: 1 + below(6) }, () => NAMES[below(1 + below(NAMES.length))]);
    return Array.from({ length: count }, () => [stack(), 1 + below(1 + below(2) * 5000)]);
}
