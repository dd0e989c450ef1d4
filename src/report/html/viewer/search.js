// What a search text matches, and how much of the profile that is. Touches no document.

/** @import { Measure } from "./measure.js" */

/**
 * @typedef {object} Matches
 * @property {Uint8Array} methods 1 for each method whose name matches.
 * @property {Uint8Array} stacks 1 for each stack that holds such a method.
 * @property {number} value Of those stacks, each counted once.
 */

/**
 * Names are full of brackets and dots, so text is taken as it stands unless it is between slashes.
 * Parameters count only if asked for, or a type would match every method that takes it.
 * @param {string} query
 * @returns {(name: string) => boolean}
 * @throws {SyntaxError} For a malformed regular expression.
 */
export function compileQuery(query) {
    const between = /^\/(.+)\/$/.exec(query);
    const pattern = between && new RegExp(between[1], "i");
    const lower = query.toLowerCase();
    const withParameters = query.includes(between ? "\\(" : "(");
    return (name) => {
        const text = withParameters ? name : name.replace(/(?<=[\w>])\(.*/, "");
        return pattern ? pattern.test(text) : text.toLowerCase().includes(lower);
    };
}

/**
 * @param {Measure} measure
 * @param {(name: string) => boolean} accepts
 * @returns {Matches}
 */
export function findMatches(measure, accepts) {
    const methods = Uint8Array.from(measure.profile.methods, ({ name, short }) =>
        Number(accepts(name) || (short !== undefined && accepts(short))),
    );
    const stacks = measure.stacks.holding(methods);
    return { methods, stacks, value: measure.valueOf(stacks) };
}
