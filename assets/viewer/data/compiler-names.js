// Says in words what the names that GHC makes up stand for. Only the viewer shows this.

/** @type {Record<string, string>} */
const DERIVATIONS = { $w: "the worker of", $s: "a specialised copy of", $dm: "the default of the method" };

/** @type {Record<string, string>} */
const REASONS = {
    $w: "GHC moved the function's body there, to pass its arguments unboxed.",
    $s: "GHC made it for particular types or arguments; the original may be a library's.",
};

/** @type {Record<string, string>} */
const TEMPORARIES = {
    lvl: "an expression that GHC lifted out of a function, to compute it only once",
    ds: "a value that GHC named while translating a pattern",
    sat: "an argument that GHC gave a name",
};

const INSTANCE_METHOD = /^\$f(.+?)_((?:\$[ws])*\$c.+)$/;

/**
 * A noun phrase for a name without a worker's or a specialisation's prefix, or "".
 * @param {string} name
 * @param {boolean} isMadeUp
 */
function describeStem(name, isMadeUp) {
    if (name.startsWith("$c")) return `the method ${name.slice(2)} of an instance`;
    const piece = isMadeUp && /^\$f(.*\D)\d+$/.exec(name);
    if (piece) return `a piece of the instance ${piece[1]}`;
    if (name.startsWith("$f")) return `the dictionary of the instance ${name.slice(2)}`;
    if (!isMadeUp) return "";
    const temporary = TEMPORARIES[/^(lvl|ds|sat)\d*(_\w+)?$/.exec(name)?.[1] ?? ""];
    if (temporary) return temporary;
    const loop = /^(?:poly_|(.+)_)?go\d*$/.exec(name);
    if (loop) return loop[1] ? `a loop inside ${loop[1]}` : "a local loop, go";
    const numbered = /^(.*\D)\d+$/.exec(name);
    return numbered ? `a piece that GHC split off ${numbered[1]}` : "";
}

/**
 * @param {string} label
 * @param {boolean} isMadeUp
 * @returns {{phrase: string, reason: string}} The phrase is empty for a name that a person wrote.
 */
function describeLabel(label, isMadeUp) {
    const method = INSTANCE_METHOD.exec(label.replace(/^(\$[ws])+/, ""));
    const name = method ? label.replace(`$f${method[1]}_`, "") : label;
    const prefixes = /^(\$w|\$s|\$dm)*(?=.)/.exec(name)?.[0] ?? "";
    const steps = prefixes.match(/\$dm|\$./g) ?? [];
    const stem = name.slice(prefixes.length);
    const described = method
        ? `the method ${stem.slice(2)} of the instance ${method[1]}`
        : describeStem(stem, isMadeUp);
    if (!steps.length) return { phrase: described, reason: "" };
    const phrase = [...steps.map((step) => DERIVATIONS[step]), described || stem].join(" ");
    return { phrase, reason: REASONS[steps[0] ?? ""] ?? "" };
}

/**
 * One or two sentences, or "" if the name is as a person wrote it.
 * @param {{qualified: string, module: string, madeUp: boolean}} frame `madeUp` says that GHC gives it
 *     no place in the source, which alone tells its main5 from a person's sha1.
 */
export function explainName({ qualified, module, madeUp }) {
    const label = module && qualified.startsWith(`${module}.`) ? qualified.slice(module.length + 1) : qualified;
    if (label === "CAF") return "The module's constants, each of which is computed only once.";
    if (label.endsWith(".\\")) return `A lambda inside ${label.replace(/(\.\\)+$/, "")}.`;
    if (label.endsWith(".(...)")) return `A pattern binding inside ${label.replace(/(\.\\|\.\(\.\.\.\))+$/, "")}.`;
    const constant = /^CAF:(.+?)(_r\w{2,6})?$/.exec(label)?.[1];
    const { phrase, reason } = describeLabel(constant ?? label, madeUp);
    if (constant) return `A constant that is computed only once: ${phrase || constant}.`;
    if (!phrase) return madeUp ? "Code that GHC made, which has no place in the source." : "";
    return `${phrase[0].toUpperCase()}${phrase.slice(1)}. ${reason}`.trimEnd();
}
