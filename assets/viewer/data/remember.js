/**
 * Remembers the latest result, for as long as the arguments stay the same.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} compute
 * @returns {(...args: Arguments) => Result}
 */
export function remember(compute) {
    /** @type {{args: Arguments, result: Result} | undefined} */
    let last;
    return (...args) => {
        if (!last || args.some((value, i) => value !== last?.args[i])) last = { args, result: compute(...args) };
        return last.result;
    };
}
