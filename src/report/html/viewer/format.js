// Numbers and method names as people read them.

import { ADDRESS } from "./profile.js";
/** @import { Unit } from "./profile.js" */

/** @type {Record<string, [number, string][]>} */
const SCALES = {
    nanoseconds: [
        [1e9, "s"],
        [1e6, "ms"],
        [1e3, "µs"],
        [1, "ns"],
    ],
    bytes: [
        [1e12, "TB"],
        [1e9, "GB"],
        [1e6, "MB"],
        [1e3, "kB"],
        [1, "B"],
    ],
};
const ROUTE = /^[A-Z]+ \//;
const WHOLE_NUMBERS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * @param {number} value Not negative.
 * @param {Unit} unit
 */
export function formatValue(value, unit) {
    const scale = SCALES[unit]?.find(([size]) => value >= size * 0.9995);
    if (!scale) return WHOLE_NUMBERS.format(value);
    const scaled = value / scale[0];
    const decimals = scale[0] === 1 || scaled >= 99.95 ? 0 : scaled >= 9.995 ? 1 : 2;
    return `${scaled.toFixed(decimals)} ${scale[1]}`;
}

/** @param {number} count */
export const formatCount = (count) => formatValue(count, "count");

/** @param {number} nanoseconds */
export const formatTime = (nanoseconds) => formatValue(nanoseconds, "nanoseconds");

/**
 * A moment of the recording, with the digits that tell it from one `step` later.
 * @param {number} nanoseconds
 * @param {number} step
 */
export function formatMoment(nanoseconds, step) {
    const decimals = Math.max(0, Math.ceil(-Math.log10(step / 1e9) - 1e-9));
    return `${(nanoseconds / 1e9).toFixed(decimals)} s`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
    const percent = whole > 0 ? (100 * part) / whole : 0;
    return percent > 0 && percent < 0.05 ? "<0.1%" : `${percent.toFixed(1)}%`;
}

/**
 * @param {number} change
 * @param {(size: number) => string} format
 */
export function formatSigned(change, format) {
    return (change > 0 ? "+" : change < 0 ? "−" : "") + format(Math.abs(change));
}

/**
 * Cuts `Name.Space.Type<A.B>.Method(C.D)` at the dots (or `::`) outside all brackets.
 * @param {string} name
 * @returns {{space: string, owner: string, member: string, parameters: string}} The four join
 *     to `name` again.
 */
export function splitName(name) {
    let depth = 0;
    let owner = 0;
    let member = 0;
    let end = name.length;
    // In "libc.so.6+0x1f00" and "POST /shop.Orders/Get" the dots separate nothing.
    const isWhole = ADDRESS.test(name) || ROUTE.test(name);
    for (let i = 0; i < name.length && !isWhole; i++) {
        const c = name[i];
        if (c === "(" && depth === 0 && i > member) {
            end = i;
            break;
        }
        if (name.startsWith(".lambda#", i)) continue; // means nothing without its method
        if ("<[({".includes(c)) depth++;
        else if (">])}".includes(c)) depth = Math.max(0, depth - 1);
        else if (depth === 0 && i > member && (c === "." || (c === ":" && name[i - 1] === ":")))
            [owner, member] = [member, i + 1];
    }
    return {
        space: name.slice(0, owner),
        owner: name.slice(owner, member),
        member: name.slice(member, end),
        parameters: name.slice(end),
    };
}

/**
 * "(System.IO.Stream, int)" as "(Stream, int)".
 * @param {string} parameters
 */
export function withoutNamespaces(parameters) {
    return parameters.replace(/\b\w+(\.|::)(?=\w)/g, "");
}

/**
 * The smallest of 1, 2, 5, 10, 20... that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
