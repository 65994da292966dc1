import assert from "node:assert/strict";
import { test } from "node:test";
import { explainName } from "../../../assets/viewer/data/compiler-names.js";

const explain = (label, madeUp) => explainName({ qualified: `A.B.${label}`, module: "A.B", madeUp });
const firstSentence = (label, madeUp) => explain(label, madeUp).split(". ")[0].replace(/\.$/, "");

test("names that GHC derives lead back to the written one", () => {
    for (const [label, expected] of [
        ["$wgenLines", "The worker of genLines"],
        ["$w$ssha1", "The worker of a specialised copy of sha1"],
        ["$fFromJSONTxn_$cparseJSON", "The method parseJSON of the instance FromJSONTxn"],
        ["$w$ctoJSON", "The worker of the method toJSON of an instance"],
        ["$fEqT_$s$c==", "A specialised copy of the method == of the instance EqT"],
        ["$fShowV3", "The dictionary of the instance ShowV3"],
        ["$dmshow", "The default of the method show"],
        ["parse.go.\\.\\", "A lambda inside parse.go"],
        ["parse.(...)", "A pattern binding inside parse"],
        ["CAF:table_raTA", "A constant that is computed only once: table"],
    ])
        assert.equal(firstSentence(label, false), expected);
    assert.match(explain("$wgenLines", false), /\. GHC moved .* unboxed\.$/);
});

test("names without a place in the source are GHC's", () => {
    for (const [label, expected] of [
        ["main5", "A piece that GHC split off main"],
        ["$sgo8", "A specialised copy of a local loop, go"],
        ["$wpoly_go15", "The worker of a local loop, go"],
        ["balances_go1", "A loop inside balances"],
        ["lvl1", "An expression that GHC lifted out of a function, to compute it only once"],
        ["$fFromJSONTxn11", "A piece of the instance FromJSONTxn"],
        ["CAF:main1", "A constant that is computed only once: a piece that GHC split off main"],
        ["other", "Code that GHC made, which has no place in the source"],
    ])
        assert.equal(firstSentence(label, true), expected);
});

test("a person's names are left alone", () => {
    for (const label of ["sha1", "lvl1", "go", "$", "$!", "<$>", "parse.go", "constructor"])
        assert.equal(explain(label, false), "");
});
